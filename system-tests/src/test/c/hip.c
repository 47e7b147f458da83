/*
 * HIP's runtime for tests, as libamdhip64.so: two devices whose memory is the host's. Copies move
 * nothing. Before version 6 a question about ordinary memory is an error, and before version 7 every
 * call overwrites the last error.
 */
#include <pthread.h>
#include <stdlib.h>

#define CAPACITY (8ULL << 30)
enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_DEVICE = 101, BLOCKS = 256, PITCH = 256 };
enum Kind { PINNED = 1, DEVICE, MANAGED };

typedef struct { char *start; size_t size; enum Kind kind; int device; } Block;
typedef struct { size_t width, height, depth; } Extent;
typedef struct { int type, device; void *on_device, *on_host; int managed; unsigned flags; } Attributes;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Block blocks[BLOCKS];
static int major = 7;
static __thread int chosen, last_error;

int simulated_version(int version) { major = version; return 0; }

static int finish(int status) {
  if (status || major < 7) last_error = status;
  return status;
}

/* Runs a statement for each block that meets a condition. */
#define EACH(condition, statement) \
  pthread_mutex_lock(&mutex); \
  for (Block *b = blocks; b < blocks + BLOCKS; b++) if (condition) { statement; } \
  pthread_mutex_unlock(&mutex)

static int allocate(void **p, size_t size, enum Kind kind) {
  int status = OUT_OF_MEMORY;
  EACH(status && size <= CAPACITY && !b->start, *b = ((Block){*p = malloc(size), size, kind, chosen}); status = 0);
  return finish(status);
}

static int release(void *p) {
  int status = p ? INVALID_VALUE : 0;
  EACH(p && b->start == p, free(p); b->start = NULL; status = 0);
  return finish(status);
}

int hipRuntimeGetVersion(int *version) { *version = major * 10000000; return finish(0); }
int hipGetDevice(int *device) { *device = chosen; return finish(0); }
int hipPeekAtLastError(void) { return last_error; }
int hipGetLastError(void) { int error = last_error; last_error = 0; return error; }

int hipSetDevice(int device) {
  if (device < 0 || device > 1) return finish(INVALID_DEVICE);
  chosen = device;
  return finish(0);
}

int hipDeviceReset(void) {
  EACH(b->start && b->device == chosen, free(b->start); b->start = NULL);
  return finish(0);
}

int hipMalloc(void **p, size_t size) { return allocate(p, size, DEVICE); }
int hipMallocAsync(void **p, size_t size, void *stream) { return allocate(p, size, DEVICE); }
int hipMallocManaged(void **p, size_t size, unsigned flags) { return allocate(p, size, MANAGED); }
int hipHostAlloc(void **p, size_t size, unsigned flags) { return allocate(p, size, PINNED); }
int hipMallocHost(void **p, size_t size) { return hipHostAlloc(p, size, 0); }
int hipFree(void *p) { return release(p); }
int hipFreeHost(void *p) { return release(p); }
int hipFreeAsync(void *p, void *stream) { return release(p); }

int hipMallocPitch(void **p, size_t *pitch, size_t width, size_t height) {
  *pitch = (width + PITCH - 1) / PITCH * PITCH;
  return allocate(p, *pitch * height, DEVICE);
}

int hipMalloc3D(void **p, Extent e) { return hipMallocPitch(p, (size_t *)p + 1, e.width, e.height * e.depth); }

int hipMemGetInfo(size_t *available, size_t *total) {
  *available = *total = CAPACITY;
  EACH(b->start && b->kind == DEVICE && b->device == chosen, *available -= b->size);
  return finish(0);
}

int hipPointerGetAttributes(Attributes *found, char *p) {
  *found = (Attributes){.device = -2};
  EACH(b->start && p >= b->start && p < b->start + b->size,
       *found = ((Attributes){b->kind, b->device, p, p, b->kind == MANAGED}));
  if (major >= 6) return finish(p ? 0 : INVALID_VALUE);
  return finish(found->type-- ? 0 : INVALID_VALUE);
}

#define COPY(name, ...) int name(void *to, __VA_ARGS__) { return finish(to ? 0 : INVALID_VALUE); }
COPY(hipMemcpy, void *from, size_t size, int kind)
COPY(hipMemcpy_spt, void *from, size_t size, int kind)
COPY(hipMemcpyAsync, void *from, size_t size, int kind, void *stream)
COPY(hipMemcpyAsync_spt, void *from, size_t size, int kind, void *stream)
COPY(hipMemcpyPeer, int to_device, void *from, int from_device, size_t size)
COPY(hipMemcpy2DAsync, size_t to_pitch, void *from, size_t from_pitch, size_t width, size_t height, int kind, void *stream)
int hipMemcpy3D(void *box) { return finish(box ? 0 : INVALID_VALUE); }
