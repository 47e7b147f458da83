#include "calls.h"

#include <errno.h>
#include <pthread.h>

#include "gpu.h"
#include "libraries.h"

enum { INSIDE_CALL = 1, HAS_USED_HIP = 2, ALLOCATING = 4 };

static pthread_key_t key;

static uintptr_t marks(void) { return (uintptr_t)pthread_getspecific(key); }

static void set_marks(uintptr_t value) { pthread_setspecific(key, (void *)value); }

bool gpu_calls_start(void) { return pthread_key_create(&key, NULL) == 0; }

bool gpu_thread_is_inside_call(void) { return marks() & INSIDE_CALL; }

bool gpu_thread_is_allocating(void) { return marks() & ALLOCATING; }

bool gpu_thread_has_used_hip(void) { return marks() & HAS_USED_HIP; }

int gpu_forward(struct gpu_call *call) {
  const uintptr_t *at = call->call->arguments;
  const uintptr_t *further = call->call->further;
  errno = call->error;
  int status = ((int (*)(uintptr_t, ...))call->call->binding->real)(
      at[0], at[1], at[2], at[3], at[4], at[5], further[0], further[1], further[2]);
  call->error = errno;
  return status;
}

int gpu_delegate(struct gpu_call *call) {
  set_marks(marks() & ~INSIDE_CALL);
  return gpu_forward(call);
}

struct outcome on_gpu_call(const struct call *call) {
  const struct gpu_function *function = function_of(call->binding->hook);
  struct gpu_call made = {call, function->api, errno};
  uintptr_t before = marks();
  bool counted =
      function->count && !(before & INSIDE_CALL) && call->binding->library != LIBRARY_JCUDA;
  // CUDA's runtime may make a context first, and has the driver allocate after that.
  bool allocating = function->allocates && function->api != API_RUNTIME;
  set_marks(before | INSIDE_CALL | (allocating ? ALLOCATING : 0));
  int status = counted ? function->count(&made) : gpu_forward(&made);
  set_marks(function->api == API_HIP && status == GPU_SUCCESS ? before | HAS_USED_HIP : before);
  errno = made.error;
  return answer((uint32_t)status);
}
