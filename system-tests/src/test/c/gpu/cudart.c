/*
 * Stands in for CUDA's runtime, as a shared library or linked in. Like NVIDIA's it imports nothing
 * of the driver, and asks cuGetProcAddress for each function. It runs over a real driver too.
 */
#include <dlfcn.h>
#include <stddef.h>

enum { PER_THREAD = 2, DEVICES = 16, UNIFIED = 4, NO_DRIVER = 35 };
typedef int (*Function)(long, ...);
typedef struct { size_t width, height, depth; } Extent;
typedef struct { void *at; size_t pitch, width, height; } Pitched;
typedef struct { struct { void *array; size_t position[3]; Pitched pitched; } from, to; Extent extent; int kind; } Box;
typedef struct { size_t x, y; int type; void *host, *device, *array; size_t pitch; } End2D;
typedef struct { size_t x, y, z, level; int type; void *host, *device, *array, *reserved; size_t pitch, height; } End3D;

static __thread int chosen, last_error;
static int retained[DEVICES];

static int missing(long first, ...) { return NO_DRIVER; }

static Function find(const char *name, int version, long flags) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  int (*first)(const char *, void *, int, long, void *) = driver ? dlsym(driver, "cuGetProcAddress_v2") : NULL;
  int (*look_up)(const char *, void *, int, long) = NULL;
  Function function = NULL;
  if (first) first("cuGetProcAddress", &look_up, 11030, 0, NULL);
  if (look_up) look_up(name, &function, version, flags);
  return function ? function : missing;
}

#define DRIVER(name, version, flags, first, ...) \
  ({ static Function found; (found ? found : (found = find(#name, version, flags)))((long)(first), ##__VA_ARGS__); })
#define TRY(call) { int status = (call); if (status) return last_error = status; }
#define FINISH(call) { TRY(start()); TRY(call); return 0; }

static void *current(void) {
  void *context = NULL;
  DRIVER(cuCtxGetCurrent, 4000, 0, &context);
  return context;
}

int cudaSetDevice(int device) {
  void *primary;
  TRY(DRIVER(cuInit, 2000, 0, 0));
  TRY(DRIVER(cuDevicePrimaryCtxRetain, 7000, 0, &primary, device));
  if (__atomic_exchange_n(retained + device, 1, __ATOMIC_SEQ_CST)) DRIVER(cuDevicePrimaryCtxRelease, 7000, 0, device);
  chosen = device;
  return DRIVER(cuCtxSetCurrent, 4000, 0, primary);
}

static int start(void) { return current() && retained[chosen] ? 0 : cudaSetDevice(chosen); }

int cudaGetDevice(int *device) { *device = chosen; return 0; }
int cudaGetLastError(void) { int error = last_error; last_error = 0; return error; }

int cudaDeviceReset(void) {
  if (!current()) return 0;
  TRY(DRIVER(cuDevicePrimaryCtxReset, 7000, 0, chosen));
  if (__atomic_exchange_n(retained + chosen, 0, __ATOMIC_SEQ_CST)) DRIVER(cuDevicePrimaryCtxRelease, 7000, 0, chosen);
  return 0;
}

int cudaMalloc(void **p, size_t n) FINISH(DRIVER(cuMemAlloc, 3020, 0, p, n))
int cudaMallocPitch(void **p, size_t *pitch, size_t w, size_t h) FINISH(DRIVER(cuMemAllocPitch, 3020, 0, p, pitch, w, h, 4))
int cudaMalloc3D(Pitched *p, Extent e) { return cudaMallocPitch(&p->at, &p->pitch, e.width, e.height * e.depth); }
int cudaMallocManaged(void **p, size_t n, unsigned flags) FINISH(DRIVER(cuMemAllocManaged, 6000, 0, p, n, flags))
int cudaHostAlloc(void **p, size_t n, unsigned flags) FINISH(DRIVER(cuMemHostAlloc, 2020, 0, p, n, flags))
int cudaMallocHost(void **p, size_t n) { return cudaHostAlloc(p, n, 0); }
int cudaMallocAsync(void **p, size_t n, void *stream) FINISH(DRIVER(cuMemAllocAsync, 11020, 0, p, n, stream))
int cudaFree(void *p) FINISH(DRIVER(cuMemFree, 3020, 0, p))
int cudaFreeHost(void *p) FINISH(DRIVER(cuMemFreeHost, 2000, 0, p))
int cudaFreeAsync(void *p, void *stream) FINISH(DRIVER(cuMemFreeAsync, 11020, 0, p, stream))

#define COPY(suffix, version, flags, stream) FINISH( \
  kind == 1 ? DRIVER(cuMemcpyHtoD##suffix, version, flags, to, from, n, stream) \
  : kind == 2 ? DRIVER(cuMemcpyDtoH##suffix, version, flags, to, from, n, stream) \
  : kind == 3 ? DRIVER(cuMemcpyDtoD##suffix, version, flags, to, from, n, stream) \
  : DRIVER(cuMemcpy##suffix, version, flags, to, from, n, stream))
int cudaMemcpy(void *to, void *from, size_t n, int kind) COPY(, 4000, 0, NULL)
int cudaMemcpy_ptds(void *to, void *from, size_t n, int kind) COPY(, 7000, PER_THREAD, NULL)
int cudaMemcpyAsync(void *to, void *from, size_t n, int kind, void *s) COPY(Async, 4000, 0, s)
int cudaMemcpyAsync_ptsz(void *to, void *from, size_t n, int kind, void *s) COPY(Async, 7000, PER_THREAD, s)
int cudaMemcpyPeer(void *to, int a, void *from, int b, size_t n) { return cudaMemcpy(to, from, n, 3); }

/* The driver's memory type for one end of a kind of copy. Host is 1, and device 2. */
static int type_of(int kind, int bit) { return kind == UNIFIED ? UNIFIED : kind & bit ? 2 : 1; }

int cudaMemcpy2DAsync(void *to, size_t to_pitch, void *from, size_t from_pitch, size_t w, size_t h, int kind, void *s) {
  struct { End2D from, to; size_t width, height; } area = {
      {0, 0, type_of(kind, 2), from, from, NULL, from_pitch}, {0, 0, type_of(kind, 1), to, to, NULL, to_pitch}, w, h};
  FINISH(DRIVER(cuMemcpy2DAsync, 3020, 0, &area, s))
}

static End3D end_of(Pitched p, int type) {
  return (End3D){.type = type, .host = p.at, .device = p.at, .pitch = p.pitch, .height = p.height};
}

int cudaMemcpy3D(Box *b) {
  struct { End3D from, to; Extent extent; } box = {
      end_of(b->from.pitched, type_of(b->kind, 2)), end_of(b->to.pitched, type_of(b->kind, 1)), b->extent};
  FINISH(DRIVER(cuMemcpy3D, 3020, 0, &box))
}
