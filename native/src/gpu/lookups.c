// Gives a thunk to a library that looks a hooked function up.
#include <errno.h>
#include <stdio.h>

#include "calls.h"
#include "gpu.h"
#include "libraries.h"

// From this version on, cuGetProcAddress takes a name for its _v2 form, if it has one.
enum { VERSION_OF_V2 = 3020 };

uintptr_t gpu_thunk_for(const struct hook *hook, uintptr_t real, int library) {
  if (is_thunk(real)) {
    return real;
  }
  // All other callers share one thunk.
  uintptr_t thunk =
      thunk_for((struct binding){hook, real, library == LIBRARY_JCUDA ? library : LIBRARY_OTHER});
  if (thunk == 0) {
    gpu_note_unhooked();
  }
  return thunk ? thunk : real;
}

static const struct hook *hook_for_version(const char *symbol, int version) {
  char name[NAME_BYTES];
  bool fits = snprintf(name, sizeof name, "%s_v2", symbol) < NAME_BYTES;
  const struct hook *hook = fits && version >= VERSION_OF_V2 ? gpu_hook_named(name) : NULL;
  return hook ? hook : gpu_hook_named(symbol);
}

// Whether a newer version of CUDA still gives the function whose signature is known.
static bool is_unchanged(const struct call *call, uintptr_t function) {
  uintptr_t known = 0;
  struct call older = {
      .arguments = {call->arguments[0], (uintptr_t)&known, NEWEST_VERSION, call->arguments[3]},
      .binding = call->binding};
  return (int)call_real(&older) == GPU_SUCCESS && known == function;
}

// The arguments begin with the name, where to put the function, the version and the flags.
struct outcome on_get_proc_address(const struct call *call) {
  uintptr_t status = call_real(call);
  int error = errno;
  const char *symbol = (const char *)call->arguments[0];
  uintptr_t *function = (uintptr_t *)call->arguments[1];
  int version = (int)call->arguments[2];
  bool found = (int)status == GPU_SUCCESS && symbol && function && *function;
  const struct hook *hook = found ? hook_for_version(symbol, version) : NULL;
  if (hook && function_of(hook)->api == API_DRIVER && version > NEWEST_VERSION &&
      !is_unchanged(call, *function)) {
    gpu_note_unhooked();
  } else if (hook) {
    *function = gpu_thunk_for(hook, *function, call->binding->library);
  }
  errno = error;
  return answer(status);
}
