#include "plan.h"

#include <string.h>

#include "faults.h"
#include "gpu/gpu.h"
#include "hooks.h"
#include "libraries.h"
#include "process.h"
#include "targets.h"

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
  struct linking linking;
  bool counted;
  // These two are known only with cuda=native.
  bool jcuda;
  bool looks_up;
};

static bool is_counted(const struct library *library) {
  for (size_t at = 0; at < sizeof not_counted / sizeof not_counted[0]; at++) {
    if (strncmp(library->name, not_counted[at], strlen(not_counted[at])) == 0) {
      return false;
    }
  }
  return !is_in_c_library(library->dynamic);
}

// The library that a function's calls count for. For dlsym, that of the functions that it hands
// out.
static int library_for(const struct planning *planning, const struct hook *hook) {
  const struct library *library = planning->linking.library;
  if (hook->effect == EFFECT_LOOK_UP) {
    if (strcmp(library->name, "libjvm.so") == 0) {
      return library_id("(FFM)");
    }
    uintptr_t jna = own_function(library, "Java_com_sun_jna_Native_findSymbol");
    if (object_contains(&library->object, jna)) {
      return library_id(library->name);
    }
    if (planning->jcuda) {
      return LIBRARY_JCUDA;
    }
    bool same_free = own_function(library, "free") == global_function("free");
    return same_free && !planning->linking.any_binds_deep ? LIBRARY_OF_BLOCK : LIBRARY_NONE;
  }
  if (hook->effect != EFFECT_FREE && planning->counted) {
    return library_id(library->name);
  }
  bool keeps = hook->effect == EFFECT_RESIZE && is_in_c_library(library->dynamic);
  return keeps ? LIBRARY_OF_BLOCK : LIBRARY_NONE;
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
  if (object_contains(&planning->linking.library->object, real)) {
    return NULL;
  }
  if (is_cxx_operator(hook)) {
    return hook->effect == EFFECT_ALLOCATE ? &hook_for_layered_new : NULL;
  }
  return real == global_function(hook->name) ? hook : NULL;
}

static void add_patch(struct plan *plan, struct patch patch) {
  if (patch.thunk == 0 || plan->count == MOST_PATCHES) {
    fault_in_all_spaces(FAULT_TABLE_FULL);
  } else {
    plan->patches[plan->count++] = patch;
  }
}

static void plan_gpu_patch(const struct planning *planning, struct import import, uintptr_t seen,
                           uintptr_t real) {
  const struct library *library = planning->linking.library;
  const struct hook *hook = gpu_hook_named(import.name);
  // What a vendor's library calls of its own is part of another call.
  if (real == 0 || object_contains(&library->object, real)) {
    return;
  }
  uintptr_t thunk = gpu_thunk_for(hook, real, planning->jcuda ? LIBRARY_JCUDA : LIBRARY_NONE);
  if (is_thunk(thunk)) {
    add_patch(planning->plan, (struct patch){library, import, hook->effect, seen, real, thunk});
  }
}

static void plan_gpu_import(struct import import, void *context) {
  struct planning *planning = context;
  const struct hook *hook = gpu_hook_named(import.name);
  planning->looks_up |= strcmp(import.name, "dlsym") == 0;
  if (hook) {
    uintptr_t seen = *import.slot;
    plan_gpu_patch(planning, import, seen,
                   is_thunk(seen) ? seen : gpu_target_of(&planning->linking, hook, import, seen));
  }
}

static void plan_kept_function(struct import import, uintptr_t function, void *context) {
  plan_gpu_patch(context, import, function, function);
}

static void plan_gpu(struct planning *planning) {
  const struct library *library = planning->linking.library;
  planning->jcuda = gpu_is_jcuda(library);
  gpu_find_runtimes(library);
  object_each_import(&library->object, plan_gpu_import, planning);
  if (planning->looks_up && planning->counted && !planning->jcuda) {
    gpu_each_kept_function(library, plan_kept_function, planning);
  }
}

static void plan_import(struct import import, void *context) {
  struct planning *planning = context;
  const struct hook *hook = hook_named(import.name);
  if (!hook) {
    return;
  }
  uintptr_t seen = *import.slot;
  struct patch patch = {planning->linking.library, import, hook->effect, seen, seen, seen};
  if (!is_thunk(seen)) {
    patch.real = target_of(&planning->linking, hook, import, seen);
    hook = patch.real ? hook_for(planning, hook, patch.real) : NULL;
    if (!hook) {
      return;
    }
    patch.thunk = thunk_for((struct binding){hook, patch.real, library_for(planning, hook)});
  }
  add_patch(planning->plan, patch);
}

void plan_libraries(struct plan *plan, const struct library *found, uint32_t count) {
  if (gpu_is_on) {
    gpu_find_driver();
  }
  bool any_deep = false;
  for (const struct library *library = found; library < found + count; library++) {
    any_deep |= library->handle && binds_deep(library);
  }
  for (const struct library *library = found; library < found + count; library++) {
    if (library->handle) {
      struct linking linking = {found, library, any_deep && binds_deep(library), any_deep};
      struct planning planning = {.plan = plan, .linking = linking, .counted = is_counted(library)};
      if (gpu_is_on) {
        plan_gpu(&planning);
      }
      object_each_import(&library->object, plan_import, &planning);
    }
  }
}
