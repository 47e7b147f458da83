// Why the figures may be wrong. Nothing here ever clears.
#pragma once

#include <stdint.h>

// The bits of SpaceBalance.faults in docs/events.md.
enum fault {
  FAULT_OVERWRITTEN = 1,
  FAULT_TABLE_FULL = 2,
  FAULT_UNPATCHED = 4,
  FAULT_MISSED_FREE = 8,
  FAULT_LOCKED = 16,
};

enum space { SPACE_MALLOC, SPACE_MMAP, SPACE_FILE, SPACES };

struct faults {
  _Atomic uint32_t bits;
  // Addresses that were handed out again while they were still listed.
  _Atomic int64_t missed_frees;
  // Calls that went unrecorded.
  _Atomic int64_t lost;
};

extern struct faults faults[SPACES];

// The NVTX, CUDA and HIP calls that did not reach the ledger, or not in their turn.
extern _Atomic int64_t lost_events;

void fault_in_all_spaces(enum fault fault);
void fault_lost_call(enum space space, enum fault fault);
void fault_missed_free(enum space space);
