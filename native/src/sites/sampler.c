#include "sites/sampler.h"

// The walks of a space may take 0.5% of a core, and run up a debt beyond that. Past the burst, each
// further millisecond of debt doubles the threshold, which so settles where they keep to their
// share.
enum {
  NANOS_PER_NANO_ALLOWED = 200,
  BURST_NANOS = 250 * 1000 * 1000,
  NANOS_PER_DOUBLING = 1000 * 1000,
  LOWEST_LEVEL = 6,
  MOST_DEBT = BURST_NANOS + (HIGHEST_LEVEL - LOWEST_LEVEL + 1) * NANOS_PER_DOUBLING - 1,
  // A longer walk was interrupted by the scheduler.
  LONGEST_WALK_NANOS = 200 * 1000,
};

struct sampler_levels sampler_levels = {{LEVEL_OFF, LEVEL_OFF, LEVEL_OFF}};

static enum sampling sampling;
static _Atomic int64_t debts[SPACES];
// One bit for each level that the space has had.
static _Atomic uint32_t used_levels[SPACES];

void sampler_start(enum sampling chosen) {
  sampling = chosen;
  for (int space = 0; space < SPACES; space++) {
    sampler_levels.by_space[space] = 0;
  }
}

// Of two threads that do this at once, one's change may be lost, which only shifts the cost a
// little.
static void change_debt(enum space space, int64_t nanos) {
  if (sampling != SAMPLING_AUTO) {
    return;
  }
  int64_t debt = debts[space] + nanos;
  debt = debt < 0 ? 0 : debt;
  debt = debt > MOST_DEBT ? MOST_DEBT : debt;
  atomic_store_explicit(&debts[space], debt, memory_order_relaxed);
  int level =
      debt < BURST_NANOS ? 0 : LOWEST_LEVEL + (int)(debt - BURST_NANOS) / NANOS_PER_DOUBLING;
  if (level != sampler_level(space)) {
    used_levels[space] |= 1U << level;
    sampler_levels.by_space[space] = level;
  }
}

void sampler_charge(enum space space, int64_t nanos) {
  change_debt(space, nanos < LONGEST_WALK_NANOS ? nanos : LONGEST_WALK_NANOS);
}

void sampler_allow(int64_t elapsed_nanos) {
  for (enum space space = 0; space < SPACES; space++) {
    change_debt(space, -elapsed_nanos / NANOS_PER_NANO_ALLOWED);
  }
}

bool sampler_may_have_skipped(enum space space, uint64_t bytes) {
  uint32_t levels = used_levels[space];
  return levels > 1 && bytes < 1U << (31 - __builtin_clz(levels));
}
