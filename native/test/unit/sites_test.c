#include "sites/sites.h"

#include "blocks.h"
#include "mappings.h"
#include "sites/stacks.h"
#include "unit.h"

enum { MILLISECOND = 1000 * 1000, MIB = 1 << 20 };

// The sums of a stack's sites since the test began.
static struct change at_stack(uint32_t stack) {
  struct change sum = {0};
  uint32_t count = sites_collect();
  for (const struct change *change = site_changes; change < site_changes + count; change++) {
    for (int figure = 0; figure < FIGURES && change->stack == stack; figure++) {
      sum.figures[figure] += change->figures[figure];
      sum.estimated |= change->estimated;
      sum.path = change->path;
    }
  }
  return sum;
}

static uintptr_t allocate_at(uint32_t stack, uint64_t bytes) {
  static _Atomic uintptr_t last;
  uintptr_t address = atomic_fetch_add_explicit(&last, 16, memory_order_relaxed) + 16;
  next_walk.stack = stack;
  blocks_add(address, bytes, holder_of(SPACE_MALLOC, 2, 5));
  return address;
}

static void expect_near(int64_t truth, int64_t estimate, int percent) {
  if (100 * estimate < (100 - percent) * truth || 100 * estimate > (100 + percent) * truth) {
    EXPECT_EQUAL(truth, estimate);
  }
}

static void raise_to(enum space space, int level) {
  sampler_start(SAMPLING_AUTO);
  while (sampler_level(space) < level) {
    sampler_charge(space, MILLISECOND);
  }
}

TEST("a site is exact while all are taken, and a block whose walk failed has none") {
  sampler_start(SAMPLING_ALL);
  next_walk.nanos = MILLISECOND;
  for (int turn = 0; turn < 5000; turn++) {
    blocks_free(allocate_at(1, turn % 2));
  }
  allocate_at(2, 1009);
  blocks_put_back(blocks_take(allocate_at(2, 70001)));
  blocks_free_taken(blocks_take(allocate_at(2, 13)));
  allocate_at(0, 300007);
  EXPECT_EQUAL(5000 * WHOLE, at_stack(1).figures[ALLOCATIONS]);
  EXPECT_EQUAL(0, at_stack(1).figures[LIVE_COUNT]);
  EXPECT_EQUAL(71010, at_stack(2).figures[LIVE_BYTES]);
  EXPECT_EQUAL(71023, at_stack(2).figures[ALLOCATED_BYTES]);
  EXPECT(!at_stack(1).estimated);
  EXPECT_EQUAL(2, sites_collect());
  EXPECT_EQUAL(371017, collected(holder_of(SPACE_MALLOC, 2, 5)).figures[LIVE_BYTES]);
}

TEST("with sampling off, not even the largest block is walked") {
  allocate_at(1, (1ULL << SIZE_BITS) - 1);
  EXPECT_EQUAL(0, sites_collect());
}

TEST("estimates are unbiased for many small blocks, a few large ones, and a rare leak") {
  enum { SMALL = 1, LARGE, CLEAN, RARE, TURNS = 400000 };
  raise_to(SPACE_MALLOC, 8);
  next_walk.nanos = 2000;
  int64_t truth[RARE + 1] = {0};
  uint64_t random = 3;
  for (int turn = 0; turn < TURNS; turn++) {
    uint32_t bytes = 1 + random_below(&random, 200);
    allocate_at(SMALL, bytes);
    truth[SMALL] += bytes;
    blocks_free(allocate_at(CLEAN, 500));
    // The leak keeps time with the clean code, which a sampler that counts bytes would fall for.
    if (turn % 64 == 0) {
      allocate_at(RARE, 500);
      truth[RARE] += 500;
    }
    // The threshold moves up and down all the while.
    if (turn % 40000 == 0) {
      allocate_at(LARGE, MIB + turn);
      truth[LARGE] += MIB + turn;
      sampler_allow(1000L * MILLISECOND);
    }
    sampler_allow(30000);
  }
  expect_near(truth[SMALL], at_stack(SMALL).figures[LIVE_BYTES], 5);
  expect_near(TURNS, at_stack(SMALL).figures[LIVE_COUNT] / WHOLE, 8);
  expect_near(500L * TURNS, at_stack(CLEAN).figures[ALLOCATED_BYTES], 3);
  expect_near(truth[RARE], at_stack(RARE).figures[LIVE_BYTES], 20);
  EXPECT_EQUAL(0, at_stack(CLEAN).figures[LIVE_BYTES] | at_stack(CLEAN).figures[LIVE_COUNT]);
  EXPECT_EQUAL(truth[LARGE], at_stack(LARGE).figures[LIVE_BYTES]);
  EXPECT(at_stack(SMALL).estimated && at_stack(RARE).estimated && !at_stack(LARGE).estimated);
  EXPECT_EQUAL(truth[SMALL] + truth[LARGE] + truth[RARE], blocks_live_bytes());
}

TEST("past their burst the walks keep to half a percent, and after a quiet time all are taken") {
  sampler_start(SAMPLING_AUTO);
  int64_t walking = 0;
  uint64_t state = 0;
  for (int second = 0; second < 30; second++) {
    walking = second == 10 ? 0 : walking;
    for (int call = 0; call < 100000; call++) {
      if (sampler_takes(sampler_level(SPACE_MALLOC), 100, &state, 16)) {
        sampler_charge(SPACE_MALLOC, 5000);
        walking += 5000;
      }
      if (call % 10000 == 0) {
        sampler_allow(100L * MILLISECOND);
      }
    }
  }
  expect_near(20 * 5L * MILLISECOND, walking, 5);
  EXPECT_EQUAL(0, sampler_level(SPACE_MMAP));
  sampler_allow(4000L * MILLISECOND);
  EXPECT_EQUAL(0, sampler_level(SPACE_MALLOC));
}

TEST("a site that was exact is an estimate once blocks of its size may have been left out") {
  sampler_start(SAMPLING_AUTO);
  allocate_at(1, 1023);
  allocate_at(2, 1024);
  EXPECT(!at_stack(1).estimated);
  raise_to(SPACE_MALLOC, 10);
  EXPECT(at_stack(1).estimated && !at_stack(2).estimated);
}

TEST("what is left of a sampled mapping keeps its site and its weight") {
  enum { MAPPINGS = 20000 };
  const uintptr_t page = 4096;
  raise_to(SPACE_FILE, 17);
  next_walk.stack = 1;
  EXPECT(mappings_lock());
  for (uintptr_t at = MAPPINGS; at > 0; at--) {
    mappings_add(at * 8 * page, (at * 8 + 7) * page, holder_of(SPACE_FILE, 2, 0));
    mappings_remove((at * 8 + 1) * page, (at * 8 + 5) * page, 0);
  }
  expect_near(3L * MAPPINGS * 4096, at_stack(1).figures[LIVE_BYTES], 6);
  expect_near(2L * MAPPINGS, at_stack(1).figures[LIVE_COUNT] / WHOLE, 6);
  mappings_remove(0, UINTPTR_MAX, 0);
  EXPECT_EQUAL(0, at_stack(1).figures[LIVE_BYTES] | at_stack(1).figures[LIVE_COUNT]);
}

TEST("past the limits, a site is the other stack's, on the path that has its bytes") {
  sampler_start(SAMPLING_ALL);
  next_walk.stack = 1;
  for (uint32_t path = 1; path <= MOST_ACCOUNTS + 7; path++) {
    blocks_add((uintptr_t)path * 16, 3, holder_of(SPACE_MALLOC, 2, path));
  }
  EXPECT_EQUAL(3 * MOST_SITES, at_stack(1).figures[LIVE_BYTES]);
  EXPECT_EQUAL(21, at_stack(STACK_OTHER).figures[LIVE_BYTES]);
  EXPECT_EQUAL(PATH_OTHER, at_stack(STACK_OTHER).path);
  blocks_free(((uintptr_t)MOST_ACCOUNTS + 1) * 16);
  EXPECT_EQUAL(18, at_stack(STACK_OTHER).figures[LIVE_BYTES]);
  EXPECT_EQUAL(18, collected(holder_of(SPACE_MALLOC, 2, PATH_OTHER)).figures[LIVE_BYTES]);
}

static void allocate_and_free(uint64_t *random) {
  next_walk.nanos = 50000;
  blocks_free(allocate_at(1 + random_below(random, 500), 1 + random_below(random, 5000)));
}

TEST("no site is ever below zero while threads allocate and free, and all end empty") {
  sampler_start(SAMPLING_AUTO);
  threads_repeat(4, allocate_and_free);
  for (int collection = 0; collection < 100; collection++) {
    threads_await(500);
    sampler_allow(1000L * MILLISECOND);
    for (uint32_t at = sites_collect(); at-- > 0;) {
      EXPECT(site_changes[at].figures[LIVE_BYTES] >= 0);
    }
  }
  threads_stop();
  for (uint32_t at = sites_collect(); at-- > 0;) {
    EXPECT_EQUAL(0, site_changes[at].figures[LIVE_BYTES] | site_changes[at].figures[LIVE_COUNT]);
  }
}
