// The functions of the vendors' libraries that answer questions. Each pointer is NULL until a scan
// has found its library, which then stays loaded.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct cuda_driver {
  int (*cuCtxGetCurrent)(uintptr_t *context);
  int (*cuCtxGetDevice)(int *device);
  int (*cuCtxPushCurrent_v2)(uintptr_t context);
  int (*cuCtxPopCurrent_v2)(uintptr_t *context);
  int (*cuDevicePrimaryCtxGetState)(int device, unsigned *flags, int *active);
  int (*cuDevicePrimaryCtxRetain)(uintptr_t *context, int device);
  int (*cuDevicePrimaryCtxRelease_v2)(int device);
  int (*cuStreamGetCtx)(uintptr_t stream, uintptr_t *context);
  int (*cuPointerGetAttribute)(void *value, int attribute, uintptr_t address);
  int (*cuMemGetInfo_v2)(size_t *available, size_t *total);
  int (*cuGetProcAddress)(const char *name, uintptr_t *function, int version, uint64_t flags);
};

struct cuda_runtime {
  int (*cudaGetDevice)(int *device);
};

struct hip_runtime {
  int (*hipGetDevice)(int *device);
  int (*hipStreamGetDevice)(uintptr_t stream, int *device);
  int (*hipRuntimeGetVersion)(int *version);
  int (*hipPointerGetAttributes)(void *attributes, uintptr_t address);
  int (*hipMemGetInfo)(size_t *available, size_t *total);
  int (*hipPeekAtLastError)(void);
  int (*hipGetLastError)(void);
};

extern const struct cuda_driver *_Atomic cuda_driver;
extern const struct cuda_runtime *_Atomic cuda_runtime;
extern const struct hip_runtime *_Atomic hip_runtime;

enum { GPU_NOT_SUPPORTED = 801 };

// Calls a function, unless its library is not loaded or lacks it.
#define ASK(library, function, ...) \
  ((library) && (library)->function ? (library)->function(__VA_ARGS__) : GPU_NOT_SUPPORTED)
