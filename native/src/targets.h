// Works out which function an import reaches, also before the loader has bound it.
// These functions call dlsym, so no lock may be held.
#pragma once

#include "pins.h"
#include "thunks.h"

// One pinned library among those that a scan found.
struct linking {
  const struct library *found;
  const struct library *library;
  bool binds_deep;
  // One of those found binds deep, and so perhaps do all that were loaded with it.
  bool any_binds_deep;
};

// Looks in a library and its dependencies, or returns 0.
uintptr_t own_function(const struct library *library, const char *name);

// Whether its imports show that it was loaded with RTLD_DEEPBIND, and so prefers its own functions
// and its dependencies' to the global ones.
bool binds_deep(const struct library *library);

// The function that an import reaches, or 0 if it is to be left alone. Notes a fault if calls will
// then go unseen.
uintptr_t target_of(const struct linking *linking, const struct hook *hook, struct import import,
                    uintptr_t seen);

// The same for a function of CUDA's or HIP's, whose import may have a suffix that its hook lacks.
uintptr_t gpu_target_of(const struct linking *linking, const struct hook *hook,
                        struct import import, uintptr_t seen);
