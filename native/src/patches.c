#include "patches.h"

#include "faults.h"
#include "lock.h"

enum { MOST_REMEMBERED = 2048, MOST_SLOTS = 62 };

struct remembered {
  uintptr_t base;
  uintptr_t dynamic;
  uint64_t unloads;
  uint32_t count;
  _Atomic uintptr_t *slots[MOST_SLOTS];
};

static struct lock lock;
// Unloaded objects stay until the oldest entries are reused. An object that loses its entry so is
// planned again in the next scan.
static struct remembered remembered[MOST_REMEMBERED];
static uint32_t remembered_count;

// The loader may have bound the slot since the patch was planned.
static bool apply(const struct patch *patch) {
  uintptr_t expected = *patch->import.slot == patch->real ? patch->real : patch->seen;
  return expected == patch->thunk ||
         object_write(&patch->library->object, patch->import.slot, expected, patch->thunk);
}

void patches_apply(const struct plan *plan) {
  bool applied = lock_take(&lock);
  if (applied) {
    for (enum effect effect = 0; effect < EFFECTS; effect++) {
      for (uint32_t at = 0; at < plan->count; at++) {
        applied &= plan->patches[at].effect != effect || apply(&plan->patches[at]);
      }
    }
    lock_release(&lock);
  }
  if (!applied) {
    fault_in_all_spaces(FAULT_UNPATCHED);
  }
}

static struct remembered *find(uintptr_t base) {
  for (uint32_t at = 0; at < remembered_count && at < MOST_REMEMBERED; at++) {
    if (remembered[at].base == base) {
      return &remembered[at];
    }
  }
  return NULL;
}

void patches_remember(const struct plan *plan, const struct library *library, uint64_t unloads) {
  if (!lock_take(&lock)) {
    return;
  }
  struct remembered *entry = find(library->object.base);
  entry = entry ? entry : &remembered[remembered_count++ % MOST_REMEMBERED];
  entry->base = library->object.base;
  entry->dynamic = library->dynamic;
  entry->unloads = unloads;
  entry->count = 0;
  for (uint32_t at = 0; at < plan->count && entry->count < MOST_SLOTS; at++) {
    const struct patch *patch = &plan->patches[at];
    if (patch->library == library && patch->import.kind != IMPORT_VARIABLE &&
        is_thunk(*patch->import.slot)) {
      entry->slots[entry->count++] = patch->import.slot;
    }
  }
  lock_release(&lock);
}

static enum patch_state check(struct remembered *entry, const struct object *object,
                              uint64_t unloads) {
  if (!entry || entry->dynamic != object_dynamic(object)) {
    return PATCHES_UNKNOWN;
  }
  if (entry->count == 0 && entry->unloads != unloads) {
    return PATCHES_NONE;
  }
  for (uint32_t at = 0; at < entry->count; at++) {
    if (!object_contains(object, (uintptr_t)entry->slots[at]) || !is_thunk(*entry->slots[at])) {
      return entry->unloads == unloads ? PATCHES_OVERWRITTEN : PATCHES_BROKEN;
    }
  }
  entry->unloads = unloads;
  return PATCHES_INTACT;
}

enum patch_state patches_check(const struct object *object, uint64_t unloads) {
  if (!lock_take(&lock)) {
    return PATCHES_UNKNOWN;
  }
  enum patch_state state = check(find(object->base), object, unloads);
  lock_release(&lock);
  return state;
}
