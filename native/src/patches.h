// Writes patches, and remembers them, to notice later when they are gone.
// These functions call nothing of the loader's, so a dl_iterate_phdr callback may use them.
#pragma once

#include "plan.h"

enum patch_state {
  // The object is new.
  PATCHES_UNKNOWN,
  // It got no patch, but may have been loaded again since.
  PATCHES_NONE,
  PATCHES_INTACT,
  // Another tool has replaced one, or another object now lies at that address.
  PATCHES_BROKEN,
  // Another tool has replaced one: nothing was unloaded since they were last intact.
  PATCHES_OVERWRITTEN,
};

void patches_apply(const struct plan *plan);

// Remembers the plan's patches of one library, in place of any for its address. These two take the
// loader's count of unloads, as of when it listed the object.
void patches_remember(const struct plan *plan, const struct library *library, uint64_t unloads);
enum patch_state patches_check(const struct object *object, uint64_t unloads);
