// What each Java stack has allocated for each holder, as far as the samples tell.
// Any thread may call these functions, also from a signal handler. They never wait for long.
#pragma once

#include "accounts.h"
#include "sites/sampler.h"

// An allocation that was taken: its site's number, and then the level of the draw. 0 is none.
typedef uint32_t sample_t;

enum {
  MOST_SITES = 1 << 15,
  // Past the limit, each account still gets a site for STACK_OTHER.
  SITE_ROOM = MOST_SITES + ACCOUNT_ROOM,
  // Counts are in fractions of this, as in SiteAccount.java.
  WHOLE = 256,
};

extern struct change site_changes[SITE_ROOM];

// Walks the calling thread's stack, if walker_can_walk. Returns 0 if that fails.
sample_t sites_take(holder_t holder, int level, uint64_t bytes);

holder_t sites_holder(sample_t sample);

// These two ignore a sample of 0.
void sites_allocate(sample_t sample, uint64_t bytes);
// Makes an allocation live with a sign of 1, or ends it with -1. It may be a part of the one
// sampled.
void sites_hold(sample_t sample, int sign, uint64_t bytes, uint64_t sampled_bytes);

// Adds all calls so far to the changes, and returns how many of those are in use.
// One thread at a time may call it.
uint32_t sites_collect(void);
