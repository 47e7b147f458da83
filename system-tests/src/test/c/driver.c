/*
 * A CUDA driver for tests: two devices whose memory is the host's. The real JCuda library runs over
 * it as libcuda.so.1. Streams do their work at once. SIMULATED_NO_DEVICE=1 takes the devices away.
 */
#define _GNU_SOURCE
#include "simulated.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define CAPACITY (8ULL << 30)
#define CONTEXT_COST (100ULL << 20)
enum { CONTEXTS = 64, BLOCKS = 4096, PITCH = 512 };
enum Kind { DEVICE, MANAGED, PINNED };

/* Memory from a pool has no context. */
typedef struct { char *start; size_t size; enum Kind kind; int device; Context *context; long id; } Block;
typedef struct { Context *context; } Stream;
typedef struct { int device; } Pool;
typedef struct { int type, handles, where, device; } PoolProperties;

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static Context contexts[CONTEXTS] = {{.device = 0, .primary = 1}, {.device = 1, .primary = 1}};
static Block blocks[BLOCKS];
static __thread Context *stack[CONTEXTS];
static __thread int depth;
static int initialised, calls, fault, failure;
static long last_id;
static char failing[64];

/* ---- Entering a call ---- */

static Context *current(void) { return depth ? stack[depth - 1] : NULL; }
static void unlock(int *unused) { pthread_mutex_unlock(&mutex); }

static int admit(const char *function, int needs_context) {
  calls++;
  if (!initialised) return NOT_INITIALIZED;
  if (!strcmp(failing, function)) {
    failing[0] = 0;
    return failure;
  }
  if (!needs_context) return SUCCESS;
  return !current() ? INVALID_CONTEXT : !current()->active ? CONTEXT_IS_DESTROYED : fault;
}

/* Holds the lock until the function returns. */
#define ENTER(needs_context)                                             \
  __attribute__((cleanup(unlock))) int lock = pthread_mutex_lock(&mutex); \
  int refusal = admit(__func__, needs_context);                          \
  if (refusal) return refusal
#define REQUIRE(condition, status) if (!(condition)) return status

void simulated_fail_next(const char *function, int status) {
  strncpy(failing, function, sizeof failing - 1);
  failure = status;
}
void simulated_fault(int status) { fault = status; }
int simulated_calls(void) { return calls; }

/* ---- Memory ---- */

static size_t used(int device) {
  size_t total = 0;
  for (Context *c = contexts; c < contexts + CONTEXTS; c++)
    if (c->active && c->device == device) total += CONTEXT_COST;
  for (Block *b = blocks; b < blocks + BLOCKS; b++)
    if (b->start && b->kind == DEVICE && b->device == device) total += b->size;
  return total;
}

static Block *containing(char *address) {
  for (Block *b = blocks; b < blocks + BLOCKS; b++)
    if (b->start && address >= b->start && address < b->start + b->size) return b;
  return NULL;
}

static int allocate(void **address, size_t size, enum Kind kind, int device, Context *context) {
  REQUIRE(size, INVALID_VALUE);
  REQUIRE(size <= CAPACITY - (kind == DEVICE ? used(device) : 0), OUT_OF_MEMORY);
  Block *b = blocks;
  while (b < blocks + BLOCKS && b->start) b++;
  REQUIRE(b < blocks + BLOCKS, OUT_OF_MEMORY);
  void *start =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REQUIRE(start != MAP_FAILED, OUT_OF_MEMORY);
  *b = (Block){start, size, kind, device, context, ++last_id};
  *address = start;
  return SUCCESS;
}

static int own(void **address, size_t size, enum Kind kind) {
  return allocate(address, size, kind, current()->device, current());
}

static int release(char *address, int pinned) {
  Block *b = containing(address);
  REQUIRE(b && b->start == address && (b->kind == PINNED) == pinned, INVALID_VALUE);
  munmap(b->start, b->size);
  b->start = NULL;
  return SUCCESS;
}

int cuMemAlloc_v2(void **p, size_t size) { ENTER(1); return own(p, size, DEVICE); }
int cuMemAllocManaged(void **p, size_t size, unsigned f) { ENTER(1); return own(p, size, MANAGED); }
int cuMemAllocHost_v2(void **p, size_t size) { ENTER(1); return own(p, size, PINNED); }
int cuMemHostAlloc(void **p, size_t size, unsigned f) { ENTER(1); return own(p, size, PINNED); }
int cuMemFree_v2(void *p) { ENTER(1); return p ? release(p, 0) : SUCCESS; }
int cuMemFreeAsync(void *p, Stream *s) { ENTER(1); return release(p, 0); }
int cuMemFreeHost(void *p) { ENTER(1); return p ? release(p, 1) : SUCCESS; }

int cuMemAllocPitch_v2(void **p, size_t *pitch, size_t width, size_t height, unsigned unit) {
  ENTER(1);
  *pitch = (width + PITCH - 1) / PITCH * PITCH;
  size_t size;
  return __builtin_mul_overflow(*pitch, height, &size) ? OUT_OF_MEMORY : own(p, size, DEVICE);
}

int cuMemAllocAsync(void **p, size_t size, Stream *s) {
  ENTER(1);
  return allocate(p, size, DEVICE, (s ? s->context : current())->device, NULL);
}

int cuMemPoolCreate(Pool **pool, PoolProperties *properties) {
  ENTER(0);
  *pool = malloc(sizeof **pool);
  (*pool)->device = properties->device;
  return SUCCESS;
}

int cuMemPoolDestroy(Pool *pool) { ENTER(0); free(pool); return SUCCESS; }

int cuMemAllocFromPoolAsync(void **p, size_t size, Pool *pool, Stream *s) {
  ENTER(1);
  return allocate(p, size, DEVICE, pool->device, NULL);
}

int cuMemGetInfo_v2(size_t *available, size_t *total) {
  ENTER(1);
  *available = CAPACITY - used(current()->device);
  *total = CAPACITY;
  return SUCCESS;
}

int cuMemHostGetDevicePointer_v2(void **mapped, void *p, unsigned flags) {
  ENTER(1);
  *mapped = p;
  return containing(p) ? SUCCESS : INVALID_VALUE;
}

int cuPointerGetAttribute(int *value, int attribute, void *p) {
  enum { MEMORY_TYPE = 2, BUFFER_ID = 7, IS_MANAGED = 8, DEVICE_ORDINAL = 9, ON_HOST = 1, ON_DEVICE = 2 };
  ENTER(0);
  errno = ENOTTY; /* As from a request to the kernel's driver. */
  Block *b = containing(p);
  REQUIRE(b, INVALID_VALUE);
  switch (attribute) {
    case MEMORY_TYPE: *value = b->kind == PINNED ? ON_HOST : ON_DEVICE; return SUCCESS;
    case BUFFER_ID: *(long *)value = b->id; return SUCCESS;
    case IS_MANAGED: *value = b->kind == MANAGED; return SUCCESS;
    case DEVICE_ORDINAL: *value = b->device; return SUCCESS;
    default: return INVALID_VALUE;
  }
}

/* ---- Copies ---- */

static int fits(char *address, size_t size) {
  Block *b = containing(address);
  return address && (!b || size <= (size_t)(b->start + b->size - address));
}

int cuMemcpy(void *to, void *from, size_t size) {
  ENTER(1);
  REQUIRE(!size || (fits(to, size) && fits(from, size)), INVALID_VALUE);
  memmove(to, from, size);
  return SUCCESS;
}

#define LIKE(function, ...) int __VA_ARGS__ __attribute__((alias(#function)))
LIKE(cuMemcpy, cuMemcpyHtoD_v2(void *, void *, size_t));
LIKE(cuMemcpy, cuMemcpyDtoH_v2(void *, void *, size_t));
LIKE(cuMemcpy, cuMemcpyDtoD_v2(void *, void *, size_t));
int cuMemcpyAsync(void *to, void *from, size_t n, Stream *s) { return cuMemcpy(to, from, n); }
LIKE(cuMemcpyAsync, cuMemcpyHtoDAsync_v2(void *, void *, size_t, Stream *));
LIKE(cuMemcpyAsync, cuMemcpyDtoHAsync_v2(void *, void *, size_t, Stream *));
LIKE(cuMemcpyAsync, cuMemcpyDtoDAsync_v2(void *, void *, size_t, Stream *));
int cuMemcpyPeer(void *to, Context *a, void *from, Context *b, size_t n) { return cuMemcpy(to, from, n); }
int cuMemcpyPeerAsync(void *to, Context *a, void *from, Context *b, size_t n, Stream *s) { return cuMemcpy(to, from, n); }

/* Rectangular copies are accepted, but move nothing: no test reads their result. */
int cuMemcpy2D_v2(void *copy) { ENTER(1); return SUCCESS; }
LIKE(cuMemcpy2D_v2, cuMemcpy3D_v2(void *));
int cuMemcpy2DAsync_v2(void *copy, Stream *s) { return cuMemcpy2D_v2(copy); }
LIKE(cuMemcpy2DAsync_v2, cuMemcpy3DAsync_v2(void *, Stream *));

int cuMemsetD32_v2(unsigned *p, unsigned value, size_t count) {
  ENTER(1);
  while (count--) p[count] = value;
  return SUCCESS;
}

/* ---- Devices and contexts ---- */

#define ENTER_DEVICE ENTER(0); REQUIRE(device >= 0 && device < DEVICES, INVALID_DEVICE)

static void end(Context *context) {
  for (Block *b = blocks; b < blocks + BLOCKS; b++)
    if (b->start && b->context == context) release(b->start, b->kind == PINNED);
  context->active = 0;
}

int cuInit(unsigned flags) {
  REQUIRE(!getenv("SIMULATED_NO_DEVICE"), NO_DEVICE);
  initialised = 1;
  return SUCCESS;
}

int cuDriverGetVersion(int *version) { *version = 12060; return SUCCESS; }
int cuDeviceGetCount(int *count) { ENTER(0); *count = DEVICES; return SUCCESS; }
int cuDeviceGet(int *result, int device) { ENTER_DEVICE; *result = device; return SUCCESS; }
int cuDeviceGetName(char *name, int room, int device) { ENTER_DEVICE; strncpy(name, "simulated", room); return SUCCESS; }
int cuCtxGetCurrent(Context **c) { ENTER(0); *c = current(); return SUCCESS; }
int cuCtxGetDevice(int *device) { ENTER(1); *device = current()->device; return SUCCESS; }
int cuCtxSynchronize(void) { ENTER(1); return SUCCESS; }
int cuCtxPushCurrent_v2(Context *c) { ENTER(0); stack[depth++] = c; return SUCCESS; }

int cuCtxPopCurrent_v2(Context **c) {
  ENTER(0);
  REQUIRE(depth, INVALID_CONTEXT);
  *c = stack[--depth];
  return SUCCESS;
}

int cuCtxSetCurrent(Context *c) {
  ENTER(0);
  if (depth) depth--;
  if (c) stack[depth++] = c;
  return SUCCESS;
}

/* A new context takes the handle of a destroyed one, as it may in CUDA. */
int cuCtxCreate_v2(Context **result, unsigned flags, int device) {
  ENTER_DEVICE;
  Context *c = contexts + DEVICES;
  while (c < contexts + CONTEXTS && c->active) c++;
  REQUIRE(c < contexts + CONTEXTS, OUT_OF_MEMORY);
  *c = (Context){.device = device, .active = 1};
  *result = stack[depth++] = c;
  return SUCCESS;
}

int cuCtxDestroy_v2(Context *c) {
  ENTER(0);
  REQUIRE(c && c->active && !c->primary, INVALID_CONTEXT);
  end(c);
  if (current() == c) depth--;
  return SUCCESS;
}

int cuDevicePrimaryCtxRetain(Context **c, int device) {
  ENTER_DEVICE;
  *c = contexts + device;
  (*c)->active = 1;
  (*c)->users++;
  return SUCCESS;
}

int cuDevicePrimaryCtxRelease_v2(int device) {
  ENTER_DEVICE;
  REQUIRE(contexts[device].users, INVALID_CONTEXT);
  if (!--contexts[device].users) end(contexts + device);
  return SUCCESS;
}

int cuDevicePrimaryCtxReset_v2(int device) { ENTER_DEVICE; end(contexts + device); return SUCCESS; }

int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) {
  ENTER_DEVICE;
  *flags = 0;
  *active = contexts[device].active;
  return SUCCESS;
}

/* ---- Streams, and the GPU sample's kernel ---- */

int cuStreamCreate(Stream **s, unsigned flags) {
  ENTER(1);
  *s = malloc(sizeof **s);
  (*s)->context = current();
  return SUCCESS;
}

int cuStreamDestroy_v2(Stream *s) { ENTER(0); free(s); return SUCCESS; }
int cuStreamGetCtx(Stream *s, Context **c) { ENTER(0); *c = s->context; return SUCCESS; }
int cuStreamSynchronize(Stream *s) { ENTER(1); return SUCCESS; }
int cuStreamBeginCapture_v2(Stream *s, int mode) { ENTER(1); return SUCCESS; }
int cuStreamEndCapture(Stream *s, void **graph) { ENTER(1); *graph = NULL; return SUCCESS; }
int cuModuleLoadData(void **module, char *image) { ENTER(1); *module = blocks; return SUCCESS; }
int cuModuleUnload(void *module) { ENTER(1); return SUCCESS; }

/* Does what heat.ptx does. */
static void diffuse(float *now, float *next, float *ends, float *change, int cells, float rate) {
  for (int i = 0; i < cells; i++) {
    float left = i ? now[i - 1] : ends[0], right = i < cells - 1 ? now[i + 1] : ends[1];
    float rise = rate * (left + right - 2 * now[i]);
    next[i] = now[i] + rise;
    *change = fmaxf(*change, fabsf(rise));
  }
}

int cuModuleGetFunction(void **function, void *module, char *name) {
  ENTER(1);
  *function = diffuse;
  return strcmp(name, "diffuse") ? NOT_FOUND : SUCCESS;
}

int cuLaunchKernel(void *function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                   unsigned bz, unsigned shared, Stream *s, void **arguments, void **extra) {
  ENTER(1);
  float ***arrays = (float ***)arguments;
  int cells = *(int *)arguments[4];
  REQUIRE(gx * bx >= (unsigned)cells, INVALID_VALUE);
  diffuse(*arrays[0], *arrays[1], *arrays[2], *arrays[3], cells, *(float *)arguments[5]);
  return SUCCESS;
}

/* ---- Looking functions up ---- */

LIKE(cuMemcpy, cuMemcpy_ptds(void *, void *, size_t));
LIKE(cuMemcpy, cuMemcpyHtoD_v2_ptds(void *, void *, size_t));
LIKE(cuMemAllocAsync, cuMemAllocAsync_ptsz(void **, size_t, Stream *));
LIKE(cuMemFreeAsync, cuMemFreeAsync_ptsz(void *, Stream *));

/* The first cuMemAlloc took 32-bit addresses. The one for CUDA 99 stands for a later change. */
static int not_supported(void) { return 801; }
int cuGetProcAddress(const char *name, void **function, int version, long flags);

/* Streams do their work at once, so the flags that ask for a per-thread one change nothing. */
int cuGetProcAddress_v2(const char *name, void **function, int version, long flags, int *outcome) {
#define SINCE(version, name, suffix) {version, #name, name##suffix}
  static const struct { int since; const char *name; void *function; } table[] = {
      {2000, "cuMemAlloc", not_supported}, SINCE(3020, cuMemAlloc, _v2), {99000, "cuMemAlloc", not_supported},
      SINCE(11030, cuGetProcAddress, ), SINCE(12000, cuGetProcAddress, _v2), SINCE(2000, cuInit, ),
      SINCE(4000, cuCtxGetCurrent, ), SINCE(4000, cuCtxSetCurrent, ), SINCE(7000, cuDevicePrimaryCtxRetain, ),
      SINCE(7000, cuDevicePrimaryCtxRelease, _v2), SINCE(7000, cuDevicePrimaryCtxReset, _v2),
      SINCE(3020, cuMemAllocPitch, _v2), SINCE(6000, cuMemAllocManaged, ), SINCE(2020, cuMemHostAlloc, ),
      SINCE(11020, cuMemAllocAsync, ), SINCE(3020, cuMemFree, _v2), SINCE(2000, cuMemFreeHost, ),
      SINCE(11020, cuMemFreeAsync, ), SINCE(4000, cuMemcpy, ), SINCE(4000, cuMemcpyAsync, ),
      SINCE(3020, cuMemcpyHtoD, _v2), SINCE(3020, cuMemcpyDtoH, _v2), SINCE(3020, cuMemcpyDtoD, _v2),
      SINCE(3020, cuMemcpyHtoDAsync, _v2), SINCE(3020, cuMemcpyDtoHAsync, _v2), SINCE(3020, cuMemcpyDtoDAsync, _v2),
      SINCE(3020, cuMemcpy2DAsync, _v2), SINCE(3020, cuMemcpy3D, _v2)};
  *function = NULL;
  for (size_t i = 0; i < sizeof table / sizeof *table; i++)
    if (!strcmp(table[i].name, name) && table[i].since <= version) *function = table[i].function;
  if (outcome) *outcome = !*function;
  return SUCCESS;
}

int cuGetProcAddress(const char *name, void **function, int version, long flags) {
  cuGetProcAddress_v2(name, function, version, flags, NULL);
  return *function ? SUCCESS : NOT_FOUND;
}
