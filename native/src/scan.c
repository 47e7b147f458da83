#include "scan.h"

#include <dlfcn.h>
#include <stddef.h>

#include "faults.h"
#include "lock.h"
#include "malloc_usage.h"
#include "pages.h"
#include "patches.h"
#include "process.h"
#include "thread.h"

enum { MOST_FOUND = 2048 };

struct scan {
  // An address in the one library that is wanted, or 0 for all.
  uintptr_t root;
  uint64_t loads;
  uint64_t unloads;
  uint32_t count;
  struct plan plan;
  struct library found[MOST_FOUND];
};

// How many loads and unloads there had been when the last finished scan began.
static _Atomic uint64_t scanned_loads;

static uint64_t loads_in(const struct dl_phdr_info *info) {
  return info->dlpi_adds + info->dlpi_subs + 1;
}

static int read_loads(struct dl_phdr_info *info, size_t size, void *loads) {
  (void)size;
  *(uint64_t *)loads = loads_in(info);
  return 1;
}

static uint64_t loads_now(void) {
  uint64_t loads = 0;
  dl_iterate_phdr(read_loads, &loads);
  return loads;
}

// This only copies. A dlopen or dlsym here would take the loader's two locks in the wrong order.
static int list_unpatched(struct dl_phdr_info *info, size_t size, void *context) {
  (void)size;
  struct scan *scan = context;
  struct object object = object_from(info);
  if (scan->loads == 0) {
    scan->loads = loads_in(info);
    scan->unloads = info->dlpi_subs;
  }
  enum patch_state state =
      is_never_patched(&object) ? PATCHES_INTACT : patches_check(&object, info->dlpi_subs);
  if (state == PATCHES_INTACT) {
    return 0;
  }
  if (state == PATCHES_OVERWRITTEN) {
    fault_in_all_spaces(FAULT_OVERWRITTEN);
  }
  if (scan->count == MOST_FOUND) {
    fault_in_all_spaces(FAULT_TABLE_FULL);
    return 1;
  }
  struct library *library = &scan->found[scan->count++];
  library_copy(library, info);
  library->wanted = scan->root == 0 || object_contains(&object, scan->root);
  library->seen_before = state == PATCHES_NONE;
  return 0;
}

// Returns whether all that were found were wanted.
static bool patch_found(struct scan *scan) {
  if (!pins_take(scan->found, scan->count) && loads_now() == scan->loads) {
    fault_in_all_spaces(FAULT_UNPATCHED);
  }
  bool all = true;
  for (uint32_t at = 0; at < scan->count; at++) {
    all &= scan->found[at].wanted;
  }
  plan_libraries(&scan->plan, scan->found, scan->count);
  patches_apply(&scan->plan);
  // Last first, so that no other scan finds a library without the one that brought it in.
  for (uint32_t at = scan->count; at-- > 0;) {
    if (scan->found[at].handle) {
      patches_remember(&scan->plan, &scan->found[at], scan->unloads);
    }
  }
  pins_release(scan->found, scan->count);
  return all;
}

// In a child, the loader's list may be locked by a thread that no longer exists.
static bool is_due(void) { return !is_forked_child() && loads_now() != scanned_loads; }

static void scan_from(uintptr_t root) {
  struct scan *scan = pages_map(sizeof *scan);
  if (!scan) {
    fault_in_all_spaces(FAULT_UNPATCHED);
    return;
  }
  scan->root = root;
  dl_iterate_phdr(list_unpatched, scan);
  if (patch_found(scan)) {
    scanned_loads = scan->loads;
  }
  pages_unmap(scan, sizeof *scan);
  // The program must not take a failed lookup here for one of its own.
  dlerror();
}

void scan_new_libraries(void) {
  if (is_due()) {
    scan_from(0);
  }
}

void scan_for_lookup(void *handle, const char *name) {
  if (handle == RTLD_NEXT || !is_due()) {
    return;
  }
  struct link_map *map = NULL;
  uintptr_t root = 0;
  if (is_global_scope(handle)) {
    root = global_function(name);
    dlerror();
  } else if (dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0) {
    root = (uintptr_t)map->l_ld;
  }
  if (root != 0) {
    scan_from(root);
  }
}

// After a load, a broken patch may only mean that another object has taken the address.
static int check_patches(struct dl_phdr_info *info, size_t size, void *context) {
  (void)size;
  (void)context;
  struct object object = object_from(info);
  enum patch_state state = patches_check(&object, info->dlpi_subs);
  if (state == PATCHES_OVERWRITTEN ||
      (state == PATCHES_BROKEN && loads_in(info) == scanned_loads)) {
    fault_in_all_spaces(FAULT_OVERWRITTEN);
  }
  return 0;
}

void scan_for_overwritten_patches(void) { dl_iterate_phdr(check_patches, NULL); }

bool scan_start(void) {
  locks_start();
  if (!threads_start() || !process_start()) {
    return false;
  }
  malloc_usage_start();
  scan_new_libraries();
  return true;
}
