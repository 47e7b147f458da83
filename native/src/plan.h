// Decides which imports of a library get which thunk. It calls dlsym, so no lock may be held.
#pragma once

#include "pins.h"
#include "thunks.h"

enum { MOST_PATCHES = 1 << 15 };

struct patch {
  const struct library *library;
  struct import import;
  enum effect effect;
  // What the slot held when the patch was planned, and what it reaches.
  uintptr_t seen;
  uintptr_t real;
  uintptr_t thunk;
};

struct plan {
  uint32_t count;
  struct patch patches[MOST_PATCHES];
};

// Adds the patches for the pinned ones of the libraries that a scan found, in their order of
// loading. An import that already has a thunk gets a patch that changes nothing.
void plan_libraries(struct plan *plan, const struct library *found, uint32_t count);
