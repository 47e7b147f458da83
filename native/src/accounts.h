// Each holder's changes, on their way from the tallies to the agent's Java side.
//
// An account has two banks. Each tally adds to one of them, until a collection moves it on to the
// other. Once all have moved, the first bank is at rest and holds whole calls only, so its figures
// agree with each other although the program never stopped.
#pragma once

#include <stdatomic.h>

#include "holder.h"

enum figure { LIVE_COUNT, LIVE_BYTES, ALLOCATIONS, ALLOCATED_BYTES, FREES, FREED_BYTES, FIGURES };

enum {
  MOST_ACCOUNTS = 1 << 15,
  // Past the limit, each library still gets an account for PATH_OTHER in each space.
  ACCOUNT_ROOM = MOST_ACCOUNTS + (2 * SPACES << LIBRARY_BITS),
};

// An account's or a site's. NativeChanges.java reads these in place, and zeroes what it has taken.
struct change {
  int64_t space;
  int64_t library;
  int64_t path;
  int64_t figures[FIGURES];
  int64_t failures;
  int64_t last_failed_bytes;
  // Only a site has these two, and it has no frees and no failures.
  int64_t stack;
  int64_t estimated;
};

extern struct change changes[ACCOUNT_ROOM];

static inline void change_set_holder(struct change *change, holder_t holder) {
  change->space = holder_space(holder);
  change->library = holder_library(holder);
  change->path = holder_path(holder);
}

// The failed requests so far, in all spaces.
extern _Atomic int64_t failures;

// These three take no lock, and any thread may call them.
void account_add(holder_t holder, int bank, const int64_t figures[FIGURES]);
void account_fail(holder_t holder, uint64_t bytes);
// The holder whose account takes this one's figures: itself, unless it is past the limit.
holder_t account_holder(holder_t holder);

// Adds a bank that is at rest to the changes, and returns how many of those are in use.
uint32_t accounts_collect(int bank);

static inline int64_t counter_take(_Atomic int64_t *counter) {
  return *counter ? atomic_exchange(counter, 0) : 0;
}
