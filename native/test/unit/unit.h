// What the tests of the tracker's tables share.
#pragma once

#include "../test.h"
#include "accounts.h"
#include "sites/walker.h"

// While it is set, the tracker gets no new pages.
extern bool out_of_pages;

// The bytes of the pages that the tracker has now.
extern _Atomic int64_t own_bytes;

// What the walks of the calling thread give, and the time that they claim to take.
extern _Thread_local struct timed_walk next_walk;

// Collects, and returns all that has changed for a holder since the test began.
struct change collected(holder_t holder);
