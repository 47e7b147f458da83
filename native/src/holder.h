// Who holds memory: a path of the ledger, a library and a space, packed into one number.
#pragma once

#include <stdint.h>

#include "faults.h"

typedef uint32_t holder_t;

enum {
  PATH_BITS = 17,
  LIBRARY_BITS = 8,
  // All but the space, which a table knows of its entries.
  HOLDER_BITS = PATH_BITS + LIBRARY_BITS,
  PATH_UNSCOPED = 0,
  // Stands for the paths past the limit of accounts.
  PATH_OTHER = (1 << PATH_BITS) - 1,
  // What a thread allocates on this path is counted by the agent's Java side.
  PATH_EXCLUDED = PATH_OTHER - 1,
};

// Library ids count from 1, so no holder is 0.
static inline holder_t holder_of(enum space space, uint32_t library, uint32_t path) {
  return (uint32_t)space << HOLDER_BITS | library << PATH_BITS | path;
}

static inline uint32_t holder_path(holder_t holder) { return holder & PATH_OTHER; }

static inline uint32_t holder_library(holder_t holder) {
  return holder >> PATH_BITS & ((1U << LIBRARY_BITS) - 1);
}

static inline enum space holder_space(holder_t holder) {
  return (enum space)(holder >> HOLDER_BITS);
}

static inline holder_t holder_on_path(holder_t holder, uint32_t path) {
  return holder - holder_path(holder) + path;
}
