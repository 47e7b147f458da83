#include "questions.h"
#include "vendors.h"

// ROCm 6 numbered the memory types anew: it put one for unknown addresses first.
enum { VERSION_6 = 60000000 };
enum { TYPE_UNREGISTERED, TYPE_HOST, TYPE_DEVICE };

// hipPointerAttribute_t, with room for what a later version may add.
struct attributes {
  int type;
  int device;
  void *pointers[2];
  int managed;
  char rest[128];
};

static _Atomic bool faulted;

int hip_device_of_stream(uintptr_t stream) {
  int device = 0;
  if (is_default_stream(stream) ||
      ASK(hip_runtime, hipStreamGetDevice, stream, &device) != GPU_SUCCESS) {
    (void)ASK(hip_runtime, hipGetDevice, &device);
  }
  return device;
}

struct place hip_place(uintptr_t address) {
  struct attributes found = {0};
  int version = 0;
  // Only before ROCm 6 does ordinary memory give an error, which the next question takes back.
  int status = address ? ASK(hip_runtime, hipPointerGetAttributes, &found, address) : -1;
  (void)ASK(hip_runtime, hipRuntimeGetVersion, &version);
  if (status != GPU_SUCCESS) {
    return (struct place){status == GPU_INVALID_VALUE ? MEMORY_ORDINARY : MEMORY_UNKNOWN, 0};
  }
  if (found.managed) {
    return (struct place){MEMORY_MANAGED, 0};
  }
  switch (version < VERSION_6 ? found.type + 1 : found.type) {
    case TYPE_UNREGISTERED:
      return (struct place){MEMORY_ORDINARY, 0};
    case TYPE_HOST:
      return (struct place){MEMORY_PINNED, 0};
    case TYPE_DEVICE:
      return (struct place){MEMORY_DEVICE, found.device};
    default:
      return (struct place){MEMORY_UNKNOWN, 0};
  }
}

// Any call would start HIP, and could take away an error that the program has yet to read.
bool hip_usage(struct usage *usage) {
  if (faulted || !gpu_thread_has_used_hip() ||
      ASK(hip_runtime, hipPeekAtLastError) != GPU_SUCCESS) {
    return false;
  }
  size_t available = 0;
  size_t total = 0;
  if (ASK(hip_runtime, hipGetDevice, &usage->device) != GPU_SUCCESS ||
      ASK(hip_runtime, hipMemGetInfo, &available, &total) != GPU_SUCCESS) {
    faulted = true;
    (void)ASK(hip_runtime, hipGetLastError);
    return false;
  }
  usage->used_bytes = (int64_t)(total - available);
  return true;
}
