// NVTX's four operations on ranges. A domain is a handle from names.h, or 0 for the default one.
// A name may be NULL.
#pragma once

#include <stdint.h>

// These two return the range's level in its thread and domain, from 0, or a negative number.
int range_push(uintptr_t domain, const char *name);
int range_pop(uintptr_t domain);

// The id is unique across all domains, and never 0.
uint64_t range_start(const char *name);
void range_end(uint64_t id);
