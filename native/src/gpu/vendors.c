#include "vendors.h"

#include <dlfcn.h>
#include <stdatomic.h>

#include "gpu.h"
#include "pages.h"
#include "process.h"
#include "targets.h"

const struct cuda_driver *_Atomic cuda_driver;
const struct cuda_runtime *_Atomic cuda_runtime;
const struct hip_runtime *_Atomic hip_runtime;

// In the order of the structs' fields.
static const char *const driver_names[] = {"cuCtxGetCurrent",
                                           "cuCtxGetDevice",
                                           "cuCtxPushCurrent_v2",
                                           "cuCtxPopCurrent_v2",
                                           "cuDevicePrimaryCtxGetState",
                                           "cuDevicePrimaryCtxRetain",
                                           "cuDevicePrimaryCtxRelease_v2",
                                           "cuStreamGetCtx",
                                           "cuPointerGetAttribute",
                                           "cuMemGetInfo_v2",
                                           "cuGetProcAddress"};
static const char *const runtime_names[] = {"cudaGetDevice"};
static const char *const hip_names[] = {
    "hipGetDevice",  "hipStreamGetDevice", "hipRuntimeGetVersion", "hipPointerGetAttributes",
    "hipMemGetInfo", "hipPeekAtLastError", "hipGetLastError"};

// Returns the functions of the library that holds an address, or NULL.
static void *functions_at(uintptr_t address, const char *const *names, size_t bytes) {
  Dl_info info;
  // Never closed, since any thread may be asking a question when the program closes its own handle.
  void *handle = address && dladdr((void *)address, &info)
                     ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
                     : NULL;
  void **functions = handle ? pages_map(bytes) : NULL;
  for (size_t at = 0; functions && at < bytes / sizeof *functions; at++) {
    functions[at] = dlsym(handle, names[at]);
  }
  return functions;
}

static uintptr_t reachable(const struct library *library, const char *name) {
  uintptr_t own = own_function(library, name);
  return own ? own : global_function(name);
}

// A runtime loads the driver for itself alone.
static uintptr_t in_driver(void) {
  void *handle = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return handle ? (uintptr_t)dlsym(handle, driver_names[0]) : 0;
}

// Of two scans that race, each sets a table that is whole.
#define FIND(table, address, names)                                             \
  do {                                                                          \
    _Static_assert(sizeof(names) == sizeof *(table), "a name for each field");  \
    void *found = (table) ? NULL : functions_at(address, names, sizeof(names)); \
    if (found) {                                                                \
      (table) = found;                                                          \
    }                                                                           \
  } while (0)

void gpu_find_driver(void) { FIND(cuda_driver, in_driver(), driver_names); }

void gpu_find_runtimes(const struct library *library) {
  FIND(cuda_runtime, reachable(library, runtime_names[0]), runtime_names);
  FIND(hip_runtime, reachable(library, hip_names[0]), hip_names);
}
