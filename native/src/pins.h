// Keeps the libraries that a scan found loaded while they are patched.
#pragma once

#include <limits.h>

#include "object.h"

struct library {
  struct object object;
  uintptr_t dynamic;
  // Whether this scan is to patch it, and whether it has tried to pin it.
  bool wanted;
  bool tried;
  // An earlier scan left all of its imports alone.
  bool seen_before;
  // Good for dlsym while it is pinned. NULL if it is gone or not wanted.
  void *handle;
  char name[NAME_MAX + 1];
  char path[PATH_MAX];
};

// For a dl_iterate_phdr callback. The library must be zeroed.
void library_copy(struct library *library, const struct dl_phdr_info *info);

// Waits until the wanted libraries are wholly loaded, and keeps them so. Those that they depend on
// become wanted too. Returns false if one could not be pinned, as when it was unloaded meanwhile.
bool pins_take(struct library *found, uint32_t count);

void pins_release(struct library *found, uint32_t count);
