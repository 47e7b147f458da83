// Chooses the allocations whose stacks are walked, for each space.
//
// One of s bytes is taken with the probability s / T, or for sure if that is 1 or more. The
// threshold T is 1 << level, and level 0 takes all. It is fixed before each draw, so the estimates
// are unbiased however it moves. The rule for T is that of Sampler.java, for Java's allocations.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "faults.h"

enum sampling { SAMPLING_OFF, SAMPLING_AUTO, SAMPLING_ALL };

enum { LEVEL_BITS = 5, HIGHEST_LEVEL = 20, LEVEL_OFF = 63 };

// Every allocation reads these, so they have a cache line to themselves.
extern struct sampler_levels { _Alignas(64) _Atomic int by_space[SPACES]; } sampler_levels;

// Until this is called, nothing is taken.
void sampler_start(enum sampling chosen);

// Counts the time that a walk took, which may raise the threshold.
void sampler_charge(enum space space, int64_t nanos);

// Counts the time that has passed, which may lower the thresholds.
void sampler_allow(int64_t elapsed_nanos);

// Whether an allocation of this size may ever have been left out.
bool sampler_may_have_skipped(enum space space, uint64_t bytes);

static inline int sampler_level(enum space space) {
  return atomic_load_explicit(&sampler_levels.by_space[space], memory_order_relaxed);
}

// The caller's lock guards the state. The address keeps two states from giving the same draws.
static inline bool sampler_takes(int level, uint64_t bytes, uint64_t *state, uintptr_t address) {
  *state += 0x9E3779B97F4A7C15U;
  uint64_t seed = *state ^ address;
  __uint128_t product = (__uint128_t)seed * (seed ^ 0xD6E8FEB86659FD93U);
  uint64_t random = (uint64_t)(product >> 64) ^ (uint64_t)product;
  return level == 0 || ((random & ((1ULL << level) - 1)) < bytes && level != LEVEL_OFF);
}
