// The spaces native:mmap and mapped:file: the live mappings of both kinds, in whole pages.
// Any thread may call these functions, also from a signal handler.
#pragma once

#include <stdbool.h>

#include "sites/sites.h"

enum { MOST_MAPPINGS = 1 << 17 };

struct mapping {
  uintptr_t start;
  uintptr_t end;
  holder_t holder;
  sample_t sample;
  // The size that it was made with, before any part was unmapped.
  uint64_t first_bytes;
};

// Locks the list, for the next four functions. If that fails, the call has been counted as lost.
bool mappings_lock(void);
void mappings_unlock(void);

// The range must not overlap a listed one. It may walk the stack.
void mappings_add(uintptr_t start, uintptr_t end, holder_t holder);

// Frees whatever lies in the range, as one free for each mapping that it touches.
// Returns the spaces of those mappings, with one bit for each.
uint32_t mappings_remove(uintptr_t start, uintptr_t end, uint32_t path);

// The highest mapping that starts below an address, or one without a holder.
struct mapping mappings_below(uintptr_t address);

void mappings_move_to(int bank);

// This needs no lock.
int64_t mappings_live_bytes(enum space space);
