// One call of CUDA's or HIP's, and the functions that make and count each kind of it.
#pragma once

#include <stddef.h>

#include "thunks.h"

enum api { API_DRIVER, API_RUNTIME, API_HIP };

// All three agree on these numbers.
enum { GPU_SUCCESS = 0, GPU_INVALID_VALUE = 1, GPU_OUT_OF_MEMORY = 2 };

struct gpu_call {
  const struct call *call;
  enum api api;
  int error;
};

struct gpu_function {
  struct hook hook;
  // Makes the call, and returns its status. NULL if there is nothing to count.
  int (*count)(struct gpu_call *call);
  enum api api;
  bool allocates;
};

static inline const struct gpu_function *function_of(const struct hook *hook) {
  return (const struct gpu_function *)hook;
}

// The newest version of CUDA whose signatures the table of functions follows.
enum { NEWEST_VERSION = 13000, NAME_BYTES = 48 };

// Returns NULL past the table's end.
const struct gpu_function *gpu_function_at(size_t index);

bool gpu_calls_start(void);

// The hook of all functions but the lookups. Of nested calls, it counts the outermost.
struct outcome on_gpu_call(const struct call *call);

// The hook of cuGetProcAddress and its kin.
struct outcome on_get_proc_address(const struct call *call);

// Calls the real function, which sees and leaves errno as though nothing else had run.
int gpu_forward(struct gpu_call *call);

// The same, but the calls that it makes are counted.
int gpu_delegate(struct gpu_call *call);

bool gpu_thread_is_inside_call(void);
bool gpu_thread_has_used_hip(void);

static inline uintptr_t argument(const struct gpu_call *call, int index) {
  return index < 6 ? call->call->arguments[index] : call->call->further[index - 6];
}

// A request that fails may be absurd, so the product saturates.
static inline int64_t size_product(uint64_t one, uint64_t other) {
  int64_t product = 0;
  return __builtin_mul_overflow(one, other, &product) ? INT64_MAX : product;
}

// allocations.c
int allocate_device(struct gpu_call *call);
int allocate_managed(struct gpu_call *call);
int allocate_pinned(struct gpu_call *call);
int allocate_pitched(struct gpu_call *call);
int allocate_3d(struct gpu_call *call);
int allocate_on_stream(struct gpu_call *call);
int allocate_from_pool(struct gpu_call *call);
int free_memory(struct gpu_call *call);

// copies.c
int copy_by_kind(struct gpu_call *call);
int copy_by_address(struct gpu_call *call);
int copy_to_device(struct gpu_call *call);
int copy_to_host(struct gpu_call *call);
int copy_on_device(struct gpu_call *call);
int copy_to_peer(struct gpu_call *call);
int copy_runtime_2d(struct gpu_call *call);
int copy_runtime_3d(struct gpu_call *call);
int copy_driver_2d(struct gpu_call *call);
int copy_driver_3d(struct gpu_call *call);

// endings.c
int destroy_context(struct gpu_call *call);
int reset_primary(struct gpu_call *call);
int release_primary(struct gpu_call *call);
int reset_cuda_device(struct gpu_call *call);
int reset_hip_device(struct gpu_call *call);
