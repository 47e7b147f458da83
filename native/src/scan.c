#include "scan.h"

#include <dlfcn.h>
#include <string.h>

#include "faults.h"
#include "lock.h"
#include "pages.h"
#include "patches.h"
#include "process.h"
#include "thread.h"

enum { MOST_FOUND = 2048 };

struct scan {
  uint64_t loads;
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
  scan->loads = scan->loads ? scan->loads : loads_in(info);
  if (is_never_patched(&object) || patches_check(&object) == PATCHES_INTACT) {
    return 0;
  }
  if (scan->count == MOST_FOUND) {
    fault_in_both_spaces(FAULT_TABLE_FULL);
    return 1;
  }
  struct library *library = &scan->found[scan->count++];
  library->object = object;
  library->dynamic = object_dynamic(&object);
  memcpy(library->path, info->dlpi_name, strnlen(info->dlpi_name, PATH_MAX - 1));
  return 0;
}

// Waits until the library is wholly loaded, and keeps it so. It may have been unloaded meanwhile.
static void pin(struct library *library, uint64_t loads) {
  struct link_map *map = NULL;
  library->handle = dlopen(library->path, RTLD_LAZY | RTLD_NOLOAD);
  if (library->handle &&
      (dlinfo(library->handle, RTLD_DI_LINKMAP, &map) != 0 || map->l_addr != library->object.base ||
       (uintptr_t)map->l_ld != library->dynamic)) {
    dlclose(library->handle);
    library->handle = NULL;
  }
  if (!library->handle && loads_now() == loads) {
    fault_in_both_spaces(FAULT_UNPATCHED);
  }
}

static void patch_found(struct scan *scan) {
  struct library *end = scan->found + scan->count;
  for (struct library *library = scan->found; library < end; library++) {
    pin(library, scan->loads);
    if (library->handle) {
      plan_library(&scan->plan, scan->found, library);
    }
  }
  patches_apply(&scan->plan);
  for (struct library *library = scan->found; library < end; library++) {
    if (library->handle) {
      patches_remember(&scan->plan, library);
      dlclose(library->handle);
    }
  }
  // The program must not take a failed lookup here for one of its own.
  dlerror();
}

void scan_new_libraries(void) {
  // In a child, the loader's list may be locked by a thread that no longer exists.
  if (is_forked_child() || loads_now() == scanned_loads) {
    return;
  }
  struct scan *scan = pages_map(sizeof *scan);
  if (!scan) {
    fault_in_both_spaces(FAULT_UNPATCHED);
    return;
  }
  dl_iterate_phdr(list_unpatched, scan);
  patch_found(scan);
  scanned_loads = scan->loads;
  pages_unmap(scan, sizeof *scan);
}

// After a load, a broken patch may only mean that another object has taken the address.
static int check_patches(struct dl_phdr_info *info, size_t size, void *context) {
  (void)size;
  (void)context;
  struct object object = object_from(info);
  if (loads_in(info) == scanned_loads && patches_check(&object) == PATCHES_BROKEN) {
    fault_in_both_spaces(FAULT_OVERWRITTEN);
  }
  return 0;
}

void scan_for_overwritten_patches(void) {
  scan_new_libraries();
  dl_iterate_phdr(check_patches, NULL);
}

bool scan_start(void) {
  locks_start();
  if (!threads_start() || !process_start()) {
    return false;
  }
  scan_new_libraries();
  return true;
}
