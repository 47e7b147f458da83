// The latest changes of a few holders. A tally lies under the lock of the table that it counts, so
// that a call needs no atomic operation beside that lock.
#pragma once

#include <stdatomic.h>

#include "accounts.h"

enum { TALLY_BITS = 3 };

struct tally_line {
  holder_t holder;
  int64_t figures[FIGURES];
};

struct tally {
  // Of all holders. It may be read without the lock.
  _Atomic int64_t live_bytes;
  int bank;
  struct tally_line lines[1 << TALLY_BITS];
};

// Adds the line to its holder's account, and empties it.
void tally_flush(struct tally *tally, struct tally_line *line);

// Flushes every line, and uses that bank from now on.
void tally_move_to(struct tally *tally, int bank);

static inline int64_t *tally_figures(struct tally *tally, holder_t holder) {
  struct tally_line *line = &tally->lines[holder * 0x9E3779B1U >> (32 - TALLY_BITS)];
  if (line->holder != holder) {
    tally_flush(tally, line);
    line->holder = holder;
  }
  return line->figures;
}

static inline int64_t tally_live_bytes(struct tally *tally) {
  return atomic_load_explicit(&tally->live_bytes, memory_order_relaxed);
}

static inline int64_t *tally_hold(struct tally *tally, holder_t owner, int count, int64_t bytes) {
  int64_t *figures = tally_figures(tally, owner);
  figures[LIVE_COUNT] += count;
  figures[LIVE_BYTES] += bytes;
  atomic_store_explicit(&tally->live_bytes, tally_live_bytes(tally) + bytes, memory_order_relaxed);
  return figures;
}

static inline void tally_allocation(struct tally *tally, holder_t owner, uint64_t bytes) {
  int64_t *figures = tally_hold(tally, owner, 1, (int64_t)bytes);
  figures[ALLOCATIONS]++;
  figures[ALLOCATED_BYTES] += (int64_t)bytes;
}

// The owner no longer holds the bytes, and the free counts for the path that did it.
static inline void tally_free(struct tally *tally, holder_t owner, uint32_t path, uint64_t bytes) {
  tally_hold(tally, owner, -1, -(int64_t)bytes);
  int64_t *figures = tally_figures(tally, holder_on_path(owner, path));
  figures[FREES]++;
  figures[FREED_BYTES] += (int64_t)bytes;
}
