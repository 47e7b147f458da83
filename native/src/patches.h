// Writes patches, and remembers them, to notice later when they are gone.
// These functions call nothing of the loader's, so a dl_iterate_phdr callback may use them.
#pragma once

#include "plan.h"

enum patch_state {
  // The object has no remembered patch: it is new, or imports nothing that is hooked.
  PATCHES_NONE,
  PATCHES_INTACT,
  // Another tool has replaced one, or another object now lies at that address.
  PATCHES_BROKEN,
};

void patches_apply(const struct plan *plan);

// Remembers the plan's patches of one library, in place of any for its address.
void patches_remember(const struct plan *plan, const struct library *library);

enum patch_state patches_check(const struct object *object);
