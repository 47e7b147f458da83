// Whoever loads a library looks up a function in it before calling one, so this is where new
// libraries are patched. A hook on dlopen would change whose $ORIGIN and search path it uses.
#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>

#include "delivery/delivery.h"
#include "faults.h"
#include "gpu/gpu.h"
#include "hooks.h"
#include "libraries.h"
#include "process.h"
#include "scan.h"

// The JVM's FFM and JNA call malloc by its address, and import nothing. Any other library gets only
// a free or a realloc this way, so that no block that it ends stays listed.
static uintptr_t thunk_in_place_of(void *handle, const char *name, int library) {
  const struct hook *hook = name && handle != RTLD_NEXT ? hook_named(name) : NULL;
  if (!hook || hook->effect == EFFECT_LOOK_UP || is_cxx_operator(hook)) {
    return 0;
  }
  if (library <= 0) {
    // Our RTLD_DEFAULT is the caller's only if that has no other free to prefer.
    bool answerable = handle != RTLD_DEFAULT || library == LIBRARY_OF_BLOCK;
    if (!answerable || (hook->run != on_free && hook->run != on_realloc)) {
      return 0;
    }
    library = LIBRARY_OF_BLOCK;
  }
  void *real = dlsym(handle, name);
  if (!real || !(is_in_c_library((uintptr_t)real) || is_in_allocator((uintptr_t)real))) {
    return 0;
  }
  library = hook->effect == EFFECT_FREE ? LIBRARY_NONE : library;
  uintptr_t thunk = thunk_for((struct binding){hook, (uintptr_t)real, library});
  if (thunk == 0) {
    fault_in_all_spaces(FAULT_TABLE_FULL);
  }
  return thunk;
}

// A CUDA runtime imports nothing of the driver's, and neither do FFM and JNA.
static uintptr_t gpu_thunk_in_place_of(void *handle, const char *name, int library) {
  const struct hook *hook = name && handle != RTLD_NEXT ? gpu_hook_named(name) : NULL;
  // As above, but the JVM and JNA bind nothing deep.
  bool answerable = handle != RTLD_DEFAULT || library == LIBRARY_OF_BLOCK || library > 0;
  uintptr_t real = hook && answerable ? (uintptr_t)dlsym(handle, name) : 0;
  return real ? gpu_thunk_for(hook, real, library) : 0;
}

struct outcome on_dlsym(const struct call *call) {
  int error = errno;
  void *handle = (void *)call->arguments[0];
  const char *name = (const char *)call->arguments[1];
  deliver_waiting();
  // The JVM and JNA look up for Java code. Any other library may be serving a constructor.
  if (call->binding->library > 0) {
    scan_new_libraries();
  } else {
    scan_for_lookup(handle, name);
  }
  uintptr_t thunk = thunk_in_place_of(handle, name, call->binding->library);
  if (thunk == 0 && gpu_is_on) {
    thunk = gpu_thunk_in_place_of(handle, name, call->binding->library);
  }
  errno = error;
  return thunk ? answer(thunk) : pass_on(call);
}
