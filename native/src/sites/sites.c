#include "sites/sites.h"

#include <string.h>

#include "libraries.h"
#include "numbering.h"
#include "sites/stacks.h"
#include "sites/walker.h"

// Those before the frees.
enum { SITE_FIGURES = FREES };

struct site {
  _Atomic int64_t figures[SITE_FIGURES];
  // The size of its smallest allocation, inverted, so that a new site starts with the largest.
  _Atomic uint64_t smallest_inverted;
};

enum { SLOT_BITS = 17, MOST_SCRATCH_BYTES = 8192 };

struct change site_changes[SITE_ROOM];

static struct site sites[SITE_ROOM];
// A key is a holder, and then a stack.
static _Atomic uint64_t keys[SITE_ROOM];
static _Atomic uint32_t slots[1 << SLOT_BITS];
static struct numbering numbering = {.keys = keys, .slots = slots, .bits = SLOT_BITS};

// The JDK copies each file's name for the length of one call. A class loader that searches a folder
// would so take up sites for every class. Its copies of what is read or written are larger.
static bool is_jdk_scratch(holder_t holder, uint64_t bytes) {
  return bytes <= MOST_SCRATCH_BYTES &&
         strcmp(library_name((int)holder_library(holder)), "libjava.so") == 0;
}

sample_t sites_take(holder_t holder, int level, uint64_t bytes) {
  struct timed_walk walk = walker_timed_walk(is_jdk_scratch(holder, bytes) ? 1 : MOST_FRAMES);
  sampler_charge(holder_space(holder), walk.nanos);
  uint64_t key = walk.stack ? (uint64_t)account_holder(holder) << 32 : 0;
  if (key == 0) {
    return 0;
  }
  uint32_t number = numbering_of(&numbering, key | walk.stack, MOST_SITES);
  number = number ? number : numbering_of(&numbering, key | STACK_OTHER, SITE_ROOM);
  return number ? number << LEVEL_BITS | (uint32_t)level : 0;
}

static uint32_t position_of(sample_t sample) { return (sample >> LEVEL_BITS) - 1; }

holder_t sites_holder(sample_t sample) { return (holder_t)(keys[position_of(sample)] >> 32); }

// What an amount of a sampled allocation stands for: itself, divided by the chance that it had.
static int64_t scaled(sample_t sample, uint64_t amount, uint64_t sampled_bytes) {
  uint64_t threshold = 1U << (sample & ((1U << LEVEL_BITS) - 1));
  bool certain = sampled_bytes >= threshold || sampled_bytes == 0;
  return (int64_t)(certain ? amount : (amount * threshold + sampled_bytes / 2) / sampled_bytes);
}

void sites_hold(sample_t sample, int sign, uint64_t bytes, uint64_t sampled_bytes) {
  if (sample != 0) {
    struct site *site = &sites[position_of(sample)];
    site->figures[LIVE_COUNT] += sign * scaled(sample, WHOLE, sampled_bytes);
    site->figures[LIVE_BYTES] += sign * scaled(sample, bytes, sampled_bytes);
  }
}

void sites_allocate(sample_t sample, uint64_t bytes) {
  if (sample != 0) {
    struct site *site = &sites[position_of(sample)];
    uint64_t known = site->smallest_inverted;
    while (~bytes > known &&
           !atomic_compare_exchange_weak(&site->smallest_inverted, &known, ~bytes)) {
    }
    site->figures[ALLOCATIONS] += scaled(sample, WHOLE, bytes);
    site->figures[ALLOCATED_BYTES] += scaled(sample, bytes, bytes);
    sites_hold(sample, 1, bytes, bytes);
  }
}

uint32_t sites_collect(void) {
  uint32_t count = numbering.count;
  for (uint32_t at = 0; at < count; at++) {
    struct change *change = &site_changes[at];
    for (int figure = 0; figure < SITE_FIGURES; figure++) {
      change->figures[figure] += counter_take(&sites[at].figures[figure]);
    }
    // Read last: a new site has no figures until it has its key.
    uint64_t key = keys[at];
    holder_t holder = (holder_t)(key >> 32);
    change_set_holder(change, holder);
    change->stack = (uint32_t)key;
    change->estimated =
        sampler_may_have_skipped(holder_space(holder), ~sites[at].smallest_inverted);
  }
  return count;
}
