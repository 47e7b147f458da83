// The spaces native:mmap and mapped:file: the live mappings of both kinds, in whole pages.
// Any thread may call these functions, also from a signal handler.
#pragma once

#include <stdbool.h>

#include "holder.h"

enum { MOST_MAPPINGS = 1 << 17 };

struct mapping {
  uintptr_t start;
  uintptr_t end;
  holder_t holder;
};

// Locks the list, for the next four functions. If that fails, the call has been counted as lost.
bool mappings_lock(void);
void mappings_unlock(void);

// The range must not overlap a listed one.
void mappings_add(struct mapping mapping);

// Frees whatever lies in the range, as one free for each mapping that it touches.
// Returns the spaces of those mappings, with one bit for each.
uint32_t mappings_remove(uintptr_t start, uintptr_t end, uint32_t path);

// The highest mapping that starts below an address, or one without a holder.
struct mapping mappings_below(uintptr_t address);

void mappings_move_to(int bank);

// This needs no lock.
int64_t mappings_live_bytes(enum space space);
