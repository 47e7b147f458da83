#include <stdatomic.h>

#include "blocks.h"
#include "collect.h"
#include "thread.h"
#include "unit.h"

TEST("past the limit of accounts, each library's figures go to its other path") {
  for (uint32_t path = 1; path <= MOST_ACCOUNTS; path++) {
    blocks_add((uintptr_t)path * 16, 1, holder_of(SPACE_MALLOC, 2, path));
  }
  collect_changes();
  for (uint32_t library = 1; library < 1 << LIBRARY_BITS; library++) {
    blocks_add((uintptr_t)library << 32, library,
               holder_of(SPACE_MALLOC, library, MOST_ACCOUNTS + 1));
    account_fail(holder_of(SPACE_MMAP, library, 1), 1009);
  }
  EXPECT_EQUAL(255, collected(holder_of(SPACE_MALLOC, 255, PATH_OTHER)).figures[LIVE_BYTES]);
  EXPECT_EQUAL(1, collected(holder_of(SPACE_MMAP, 255, PATH_OTHER)).failures);
  blocks_free(255ULL << 32);
  EXPECT_EQUAL(0, collected(holder_of(SPACE_MALLOC, 255, PATH_OTHER)).figures[LIVE_BYTES]);
  EXPECT_EQUAL(1, collected(holder_of(SPACE_MALLOC, 2, MOST_ACCOUNTS)).figures[LIVE_BYTES]);
  EXPECT_EQUAL(0, faults[SPACE_MALLOC].bits | faults[SPACE_MMAP].bits);
}

TEST("a failed request keeps its size, up to the largest that Java can hold") {
  holder_t holder = holder_of(SPACE_MALLOC, 2, 3);
  account_fail(holder, 1009);
  EXPECT_EQUAL(1009, collected(holder).last_failed_bytes);
  account_fail(holder, UINT64_MAX);
  EXPECT_EQUAL(INT64_MAX, collected(holder).last_failed_bytes);
  EXPECT_EQUAL(2, collected(holder).failures);
  EXPECT_EQUAL(2, failures);
}

enum { ADDRESSES = 4096, BLOCK_BYTES = 7 };
enum { UNUSED, BUSY, LIVE };

static _Atomic int states[ADDRESSES];
static _Atomic int64_t allocations;

// Any thread frees any block, on any path.
static void allocate_or_free(uint64_t *random) {
  uint32_t at = random_below(random, ADDRESSES);
  uintptr_t address = ((uintptr_t)at + 1) << 12;
  uint32_t path = random_below(random, 50);
  thread_set_path(path);
  int state = atomic_exchange(&states[at], BUSY);
  if (state == LIVE) {
    blocks_free(address);
    states[at] = UNUSED;
  } else if (state == UNUSED) {
    blocks_add(address, BLOCK_BYTES, holder_of(SPACE_MALLOC, 2 + at % 3, path));
    atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed);
    states[at] = LIVE;
  }
}

static struct change collect_consistent_sum(void) {
  struct change sum = {0};
  uint32_t count = collect_changes();
  for (uint32_t at = 0; at < count; at++) {
    const int64_t *figures = changes[at].figures;
    EXPECT(figures[LIVE_COUNT] >= 0);
    EXPECT_EQUAL(figures[LIVE_COUNT] * BLOCK_BYTES, figures[LIVE_BYTES]);
    for (int figure = 0; figure < FIGURES; figure++) {
      sum.figures[figure] += figures[figure];
    }
  }
  EXPECT_EQUAL(sum.figures[ALLOCATIONS] - sum.figures[FREES], sum.figures[LIVE_COUNT]);
  EXPECT_EQUAL(sum.figures[ALLOCATED_BYTES] - sum.figures[FREED_BYTES], sum.figures[LIVE_BYTES]);
  return sum;
}

TEST("every collection adds up while threads allocate and free, and the last misses nothing") {
  threads_repeat(4, allocate_or_free);
  for (int collection = 0; collection < 200; collection++) {
    threads_await(500);
    collect_consistent_sum();
  }
  threads_stop();
  int64_t live = 0;
  for (int at = 0; at < ADDRESSES; at++) {
    live += states[at] == LIVE;
  }
  struct change sum = collect_consistent_sum();
  EXPECT_EQUAL(allocations, sum.figures[ALLOCATIONS]);
  EXPECT_EQUAL(live, sum.figures[LIVE_COUNT]);
  EXPECT_EQUAL(live * BLOCK_BYTES, blocks_live_bytes());
  EXPECT_EQUAL(0, faults[SPACE_MALLOC].bits);
}
