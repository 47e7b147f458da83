// Whoever loads a library looks up a function in it before calling one, so this is where new
// libraries are patched. A hook on dlopen would change whose $ORIGIN and search path it uses.
#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>

#include "faults.h"
#include "hooks.h"
#include "libraries.h"
#include "process.h"
#include "scan.h"

// For the JVM's FFM and for JNA, which call malloc by its address and import nothing.
static uintptr_t thunk_in_place_of(void *handle, const char *name, int library) {
  const struct hook *hook = name && handle != RTLD_NEXT ? hook_named(name) : NULL;
  if (!hook || hook->effect == EFFECT_LOOK_UP || is_cxx_operator(hook)) {
    return 0;
  }
  void *real = dlsym(handle, name);
  if (!real || !(is_in_c_library((uintptr_t)real) || is_in_allocator((uintptr_t)real))) {
    return 0;
  }
  library = hook->effect == EFFECT_FREE ? LIBRARY_NONE : library;
  uintptr_t thunk = thunk_for((struct binding){hook, (uintptr_t)real, library});
  if (thunk == 0) {
    fault_in_both_spaces(FAULT_TABLE_FULL);
  }
  return thunk;
}

struct outcome on_dlsym(const struct call *call) {
  int error = errno;
  void *handle = (void *)call->arguments[0];
  const char *name = (const char *)call->arguments[1];
  uintptr_t thunk = 0;
  // The JVM and JNA look up for Java code. Any other library may be serving a constructor.
  if (call->binding->library > 0) {
    scan_new_libraries();
    thunk = thunk_in_place_of(handle, name, call->binding->library);
  } else {
    scan_for_lookup(handle, name);
  }
  errno = error;
  return thunk ? answer(thunk) : pass_on(call);
}
