// Each holder's changes, on their way from the tallies to the agent's Java side.
//
// An account has two banks. Each tally adds to one of them, until a collection moves it on to the
// other. Once all have moved, the first bank is at rest and holds whole calls only, so its figures
// agree with each other although the program never stopped.
#pragma once

#include "holder.h"

enum figure { LIVE_COUNT, LIVE_BYTES, ALLOCATIONS, ALLOCATED_BYTES, FREES, FREED_BYTES, FIGURES };

enum {
  MOST_ACCOUNTS = 1 << 15,
  // Past the limit, each library still gets an account for PATH_OTHER in each space.
  ACCOUNT_ROOM = MOST_ACCOUNTS + (2 * SPACES << LIBRARY_BITS),
};

// NativeChanges.java reads these in place, and zeroes what it has taken.
struct change {
  int64_t space;
  int64_t library;
  int64_t path;
  int64_t figures[FIGURES];
  int64_t failures;
  int64_t last_failed_bytes;
};

extern struct change changes[ACCOUNT_ROOM];

// The failed requests so far, in all spaces.
extern _Atomic int64_t failures;

// These two take no lock, and any thread may call them.
void account_add(holder_t holder, int bank, const int64_t figures[FIGURES]);
void account_fail(holder_t holder, uint64_t bytes);

// Adds a bank that is at rest to the changes, and returns how many of those are in use.
uint32_t accounts_collect(int bank);
