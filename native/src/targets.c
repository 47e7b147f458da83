#include "targets.h"

#include <dlfcn.h>

#include "faults.h"
#include "gpu/gpu.h"
#include "hooks.h"
#include "process.h"

uintptr_t own_function(const struct library *library, const char *name) {
  return (uintptr_t)dlsym(library->handle, name);
}

static void note_deep_binding(struct import import, void *context) {
  struct linking *linking = context;
  const struct hook *hook = hook_named(import.name);
  // Read once: another scan may patch the slot meanwhile.
  uintptr_t bound = *import.slot;
  if (hook && bound != 0 && bound == own_function(linking->library, hook->name)) {
    uintptr_t global = global_function(hook->name);
    // Any other function may have become global only after the import was bound.
    bool always_global = is_in_c_library(global) || is_in_allocator(global);
    linking->binds_deep |= always_global && global != bound;
  }
}

bool binds_deep(const struct library *library) {
  struct linking linking = {.library = library};
  object_each_import(&library->object, note_deep_binding, &linking);
  return linking.binds_deep;
}

// Whether RTLD_DEEPBIND, which shows only once an import is bound, may give a library its own
// function in place of the global one. A wrong guess would hand one allocator's blocks to another.
static bool may_prefer(const struct linking *linking, const struct hook *hook, uintptr_t own,
                       uintptr_t global) {
  if (own == 0 || own == global || is_in_c_library(linking->library->dynamic)) {
    return false;
  }
  // The C++ library's operators give way to a preloaded allocator's.
  bool gives_way = is_cxx_operator(hook) && is_in_allocator(global);
  return linking->any_binds_deep || (object_contains(&linking->library->object, own) && !gives_way);
}

// What the loader will bind an import to, or 0 if that cannot be told. Outside the global scope it
// looks first in the library whose loading brought this one in, which is one of those before it.
static uintptr_t future_target(const struct linking *linking, const struct hook *hook) {
  uintptr_t global = global_function(hook->name);
  uintptr_t own = own_function(linking->library, hook->name);
  if (global != 0 && !linking->binds_deep) {
    return may_prefer(linking, hook, own, global) ? 0 : global;
  }
  if (linking->library->seen_before) {
    // The library that brought it in is no longer among those found.
    return 0;
  }
  for (const struct library *earlier = linking->found; earlier < linking->library; earlier++) {
    uintptr_t other = earlier->handle ? own_function(earlier, hook->name) : 0;
    if (other != 0 && other != own) {
      return 0;
    }
  }
  return own ? own : global;
}

uintptr_t target_of(const struct linking *linking, const struct hook *hook, struct import import,
                    uintptr_t seen) {
  uintptr_t own = own_function(linking->library, hook->name);
  if (import.kind == IMPORT_CALL && seen != own &&
      object_contains(&linking->library->object, seen)) {
    uintptr_t target = future_target(linking, hook);
    // An operator that is left alone is still counted where it calls malloc, unless it is an
    // allocator's.
    bool counted_below = is_cxx_operator(hook) && !is_in_allocator(global_function(hook->name));
    if (target == 0 && own != 0 && !counted_below) {
      fault_in_all_spaces(FAULT_UNPATCHED);
    }
    return target;
  }
  if (seen == 0 || seen == own || seen == global_function(hook->name) || is_cxx_operator(hook)) {
    return seen;
  }
  if (import.kind != IMPORT_VARIABLE) {
    fault_in_all_spaces(FAULT_OVERWRITTEN);
  }
  return 0;
}

uintptr_t gpu_target_of(const struct linking *linking, const struct hook *hook,
                        struct import import, uintptr_t seen) {
  uintptr_t own = own_function(linking->library, import.name);
  uintptr_t global = global_function(import.name);
  if (import.kind != IMPORT_CALL || seen == own ||
      !object_contains(&linking->library->object, seen)) {
    return import.kind != IMPORT_VARIABLE || seen == own || seen == global ? seen : 0;
  }
  if (object_contains(&linking->library->object, own)) {
    return 0;
  }
  // The loader tells two runtimes apart by their symbols' versions, which dlsym does not see.
  bool ambiguous = gpu_is_runtime(hook) && own != 0 && global != 0 && own != global;
  uintptr_t target = ambiguous ? 0 : future_target(linking, &(struct hook){.name = import.name});
  // A runtime's call is still counted where it reaches the driver.
  if (target == 0 && (own != 0 || global != 0) && !gpu_is_runtime(hook)) {
    gpu_note_unhooked();
  }
  return target;
}
