/* What the stand-in for JCuda's runtime library uses of the simulated driver. */
#include <stddef.h>

enum {
  SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NOT_INITIALIZED = 3, NO_DEVICE = 100,
  INVALID_DEVICE = 101, INVALID_CONTEXT = 201, NOT_FOUND = 500, CONTEXT_IS_DESTROYED = 709
};
enum { DEVICES = 2 };

typedef struct { int device, primary, active, users; } Context;

int cuInit(unsigned flags);
int cuCtxGetCurrent(Context **context);
int cuCtxSetCurrent(Context *context);
int cuDevicePrimaryCtxRetain(Context **context, int device);
int cuDevicePrimaryCtxRelease_v2(int device);
int cuDevicePrimaryCtxReset_v2(int device);
int cuMemAlloc_v2(void **address, size_t size);
int cuMemAllocPitch_v2(void **address, size_t *pitch, size_t width, size_t height, unsigned unit);
int cuMemAllocManaged(void **address, size_t size, unsigned flags);
int cuMemAllocHost_v2(void **address, size_t size);
int cuMemFree_v2(void *address);
int cuMemFreeHost(void *address);
int cuMemcpy(void *to, void *from, size_t size);

/* The tests' controls. */
void simulated_fail_next(const char *function, int status);
void simulated_fault(int status);
int simulated_calls(void);
