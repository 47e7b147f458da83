#include "questions.h"
#include "reports.h"

// The device of a HIP call is asked before it, and CUDA's only after: the call may make the
// context.
struct request {
  int status;
  struct context context;
};

static struct request make(struct gpu_call *call) {
  if (call->api == API_HIP) {
    struct context context = {HANDLE_OF_HIP, hip_device_of_stream(0), false};
    return (struct request){gpu_forward(call), context};
  }
  int status = gpu_forward(call);
  bool counts = status == GPU_SUCCESS || status == GPU_OUT_OF_MEMORY;
  return (struct request){status, counts ? cuda_context() : (struct context){0}};
}

// Reads a word of what the call wrote through one of its arguments.
static uintptr_t result(const struct gpu_call *call, int index, int word) {
  const uintptr_t *words = (const uintptr_t *)argument(call, index);
  return words ? words[word] : 0;
}

// Every allocating function writes the address through its first argument.
static int count(struct gpu_call *call, struct request request, enum memory memory, int64_t bytes) {
  if (request.status == GPU_SUCCESS) {
    report_allocated(memory, request.context, result(call, 0, 0), bytes);
  } else if (request.status == GPU_OUT_OF_MEMORY) {
    report_allocation_failed(memory, request.context, bytes);
  }
  return request.status;
}

static int allocate(struct gpu_call *call, enum memory memory) {
  return count(call, make(call), memory, size_product(argument(call, 1), 1));
}

int allocate_device(struct gpu_call *call) { return allocate(call, MEMORY_DEVICE); }

int allocate_managed(struct gpu_call *call) { return allocate(call, MEMORY_MANAGED); }

int allocate_pinned(struct gpu_call *call) { return allocate(call, MEMORY_PINNED); }

int allocate_pitched(struct gpu_call *call) {
  struct request request = make(call);
  uintptr_t width = request.status == GPU_SUCCESS ? result(call, 1, 0) : argument(call, 2);
  return count(call, request, MEMORY_DEVICE, size_product(width, argument(call, 3)));
}

int allocate_3d(struct gpu_call *call) {
  // The width, height and depth are a struct that is passed by value.
#if defined(__x86_64__)
  const uintptr_t *given = call->call->further;
#else
  const uintptr_t *given = (const uintptr_t *)argument(call, 1);
#endif
  uintptr_t asked = given[0];
  int64_t rows = size_product(given[1], given[2]);
  struct request request = make(call);
  uintptr_t width = request.status == GPU_SUCCESS ? result(call, 0, 1) : asked;
  return count(call, request, MEMORY_DEVICE, size_product(width, rows));
}

// A pool's memory need not be on the current device, nor on any. Only HIP's dies in a reset.
static int allocate_in_order(struct gpu_call *call, uintptr_t stream) {
  bool hip = call->api == API_HIP;
  int device = hip ? hip_device_of_stream(stream) : 0;
  int status = gpu_forward(call);
  struct place place = {MEMORY_UNKNOWN, 0};
  if (status == GPU_SUCCESS) {
    place = place_of(call, result(call, 0, 0));
  } else if (status != GPU_OUT_OF_MEMORY) {
    return status;
  }
  if (place.memory == MEMORY_ORDINARY || place.memory == MEMORY_UNKNOWN) {
    place = (struct place){MEMORY_DEVICE, hip ? device : cuda_device_of_stream(stream)};
  }
  struct context context = {hip ? HANDLE_OF_HIP : HANDLE_OF_POOL, place.device, false};
  return count(call, (struct request){status, context}, place.memory,
               size_product(argument(call, 1), 1));
}

int allocate_on_stream(struct gpu_call *call) { return allocate_in_order(call, argument(call, 2)); }

int allocate_from_pool(struct gpu_call *call) { return allocate_in_order(call, argument(call, 3)); }

int free_memory(struct gpu_call *call) {
  uintptr_t address = argument(call, 0);
  if (address == 0) {
    return gpu_forward(call);
  }
  report_free_begins(address);
  int status = gpu_forward(call);
  report_free_ended(address, status == GPU_SUCCESS);
  return status;
}
