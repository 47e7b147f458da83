#include "plan.h"

#include <dlfcn.h>
#include <string.h>

#include "faults.h"
#include "hooks.h"
#include "libraries.h"
#include "process.h"

// What these allocate is not counted, but they may free what another library allocated.
static const char *const not_counted[] = {
    // The JVM's own.
    "libjvm.so", "libjli.so", "libjimage.so", "libinstrument.so", "libverify.so",
    // Parts of the C library before glibc 2.34. The first maps every thread's stack.
    "libpthread.so", "libdl.so", "librt.so",
    // It passes every other library's calls on.
    "libasyncProfiler"};

struct planning {
  struct plan *plan;
  const struct library *found;
  const struct library *library;
  const char *name;
  bool counted;
  // It was loaded with RTLD_DEEPBIND, and so prefers its own dependencies to a preloaded allocator.
  bool binds_deep;
  // One of those found does, and so perhaps all that were loaded with it.
  bool any_binds_deep;
};

static uintptr_t own_function(const struct library *library, const char *name) {
  return (uintptr_t)dlsym(library->handle, name);
}

static bool is_counted(const struct library *library, const char *name) {
  for (size_t at = 0; at < sizeof not_counted / sizeof not_counted[0]; at++) {
    if (strncmp(name, not_counted[at], strlen(not_counted[at])) == 0) {
      return false;
    }
  }
  return !is_in_c_library(library->dynamic);
}

// The library that a function's calls count for. For dlsym, that of the functions that it hands
// out.
static int library_for(const struct planning *planning, const struct hook *hook) {
  const struct library *library = planning->library;
  if (hook->effect == EFFECT_LOOK_UP) {
    if (strcmp(planning->name, "libjvm.so") == 0) {
      return library_id("(FFM)");
    }
    uintptr_t jna = own_function(library, "Java_com_sun_jna_Native_findSymbol");
    return object_contains(&library->object, jna) ? library_id(planning->name) : LIBRARY_NONE;
  }
  if (hook->effect != EFFECT_FREE && planning->counted) {
    return library_id(planning->name);
  }
  bool keeps = hook->effect == EFFECT_RESIZE && is_in_c_library(library->dynamic);
  return keeps ? LIBRARY_OF_BLOCK : LIBRARY_NONE;
}

// Whether RTLD_DEEPBIND, which shows only once an import is bound, may give a library its own
// function in place of the global one. A wrong guess would hand one allocator's blocks to another.
static bool may_prefer(const struct planning *planning, const struct hook *hook, uintptr_t own,
                       uintptr_t global) {
  if (own == 0 || own == global || is_in_c_library(planning->library->dynamic)) {
    return false;
  }
  // The C++ library's operators give way to a preloaded allocator's.
  bool gives_way = is_cxx_operator(hook) && is_in_allocator(global);
  return planning->any_binds_deep ||
         (object_contains(&planning->library->object, own) && !gives_way);
}

// What the loader will bind an import to, or 0 if that cannot be told. Outside the global scope it
// looks first in the library whose loading brought this one in, which is one of those before it.
static uintptr_t future_target(const struct planning *planning, const struct hook *hook) {
  uintptr_t global = global_function(hook->name);
  uintptr_t own = own_function(planning->library, hook->name);
  if (global != 0 && !planning->binds_deep) {
    return may_prefer(planning, hook, own, global) ? 0 : global;
  }
  if (planning->library->seen_before) {
    // The library that brought it in is no longer among those found.
    return 0;
  }
  for (const struct library *earlier = planning->found; earlier < planning->library; earlier++) {
    uintptr_t other = earlier->handle ? own_function(earlier, hook->name) : 0;
    if (other != 0 && other != own) {
      return 0;
    }
  }
  return own ? own : global;
}

// The function that an import reaches, or 0 if it is to be left alone.
static uintptr_t target_of(const struct planning *planning, const struct hook *hook,
                           struct import import, uintptr_t seen) {
  uintptr_t own = own_function(planning->library, hook->name);
  if (import.kind == IMPORT_CALL && seen != own &&
      object_contains(&planning->library->object, seen)) {
    uintptr_t target = future_target(planning, hook);
    // An operator that is left alone is still counted where it calls malloc, unless it is an
    // allocator's.
    bool counted_below = is_cxx_operator(hook) && !is_in_allocator(global_function(hook->name));
    if (target == 0 && own != 0 && !counted_below) {
      fault_in_both_spaces(FAULT_UNPATCHED);
    }
    return target;
  }
  if (seen == 0 || seen == own || seen == global_function(hook->name) || is_cxx_operator(hook)) {
    return seen;
  }
  if (import.kind != IMPORT_VARIABLE) {
    fault_in_both_spaces(FAULT_OVERWRITTEN);
  }
  return 0;
}

// A library's own malloc, and the C++ library's operators, get their memory from hooked calls.
static const struct hook *hook_for(const struct planning *planning, const struct hook *hook,
                                   uintptr_t real) {
  if (hook->effect == EFFECT_ALLOCATE && !planning->counted) {
    return NULL;
  }
  if (is_in_c_library(real) || is_in_allocator(real)) {
    return hook;
  }
  if (object_contains(&planning->library->object, real)) {
    return NULL;
  }
  if (is_cxx_operator(hook)) {
    return hook->effect == EFFECT_ALLOCATE ? &hook_for_layered_new : NULL;
  }
  return real == global_function(hook->name) ? hook : NULL;
}

static void note_deep_binding(struct import import, void *context) {
  struct planning *planning = context;
  const struct hook *hook = hook_named(import.name);
  if (hook && *import.slot != 0 && *import.slot == own_function(planning->library, hook->name)) {
    uintptr_t global = global_function(hook->name);
    // Any other function may have become global only after the import was bound.
    bool always_global = is_in_c_library(global) || is_in_allocator(global);
    planning->binds_deep |= always_global && global != *import.slot;
  }
}

static bool binds_deep(const struct library *library) {
  struct planning planning = {.library = library};
  object_each_import(&library->object, note_deep_binding, &planning);
  return planning.binds_deep;
}

static void plan_import(struct import import, void *context) {
  struct planning *planning = context;
  const struct hook *hook = hook_named(import.name);
  if (!hook) {
    return;
  }
  uintptr_t seen = *import.slot;
  struct patch patch = {planning->library, import, hook->effect, seen, seen, seen};
  if (!is_thunk(seen)) {
    patch.real = target_of(planning, hook, import, seen);
    hook = patch.real ? hook_for(planning, hook, patch.real) : NULL;
    if (!hook) {
      return;
    }
    patch.thunk = thunk_for((struct binding){hook, patch.real, library_for(planning, hook)});
  }
  if (patch.thunk == 0 || planning->plan->count == MOST_PATCHES) {
    fault_in_both_spaces(FAULT_TABLE_FULL);
  } else {
    planning->plan->patches[planning->plan->count++] = patch;
  }
}

void plan_libraries(struct plan *plan, const struct library *found, uint32_t count) {
  struct planning planning = {.plan = plan, .found = found};
  for (const struct library *library = found; library < found + count; library++) {
    planning.any_binds_deep |= library->handle && binds_deep(library);
  }
  for (const struct library *library = found; library < found + count; library++) {
    if (library->handle) {
      planning.library = library;
      planning.name = library->name;
      planning.counted = is_counted(library, library->name);
      planning.binds_deep = planning.any_binds_deep && binds_deep(library);
      object_each_import(&library->object, plan_import, &planning);
    }
  }
}
