#include "questions.h"
#include "vendors.h"

enum { MOST_DEVICES = 64 };
enum { ATTRIBUTE_MEMORY_TYPE = 2, ATTRIBUTE_IS_MANAGED = 8, ATTRIBUTE_DEVICE_ORDINAL = 9 };
enum { TYPE_HOST = 1 };

// A primary context keeps its handle through a reset.
static _Atomic uintptr_t primaries[MOST_DEVICES];
static _Atomic bool faulted;

bool cuda_has_driver(void) { return cuda_driver != NULL; }

uintptr_t cuda_handle(void) {
  uintptr_t handle = 0;
  return ASK(cuda_driver, cuCtxGetCurrent, &handle) == GPU_SUCCESS ? handle : 0;
}

bool cuda_primary_is(bool active, int device) {
  unsigned flags = 0;
  int state = 0;
  return ASK(cuda_driver, cuDevicePrimaryCtxGetState, device, &flags, &state) == GPU_SUCCESS &&
         (state != 0) == active;
}

// Only retaining tells the handle, and retaining an inactive primary context would create it.
static uintptr_t primary_of(int device) {
  bool remembered = device >= 0 && device < MOST_DEVICES;
  uintptr_t handle = remembered ? primaries[device] : 0;
  if (handle == 0 && cuda_primary_is(true, device) && cuda_driver->cuDevicePrimaryCtxRelease_v2 &&
      ASK(cuda_driver, cuDevicePrimaryCtxRetain, &handle, device) == GPU_SUCCESS) {
    cuda_driver->cuDevicePrimaryCtxRelease_v2(device);
    if (remembered) {
      primaries[device] = handle;
    }
  }
  return handle;
}

struct context cuda_context(void) {
  uintptr_t handle = cuda_handle();
  int device = 0;
  if (handle != 0 && ASK(cuda_driver, cuCtxGetDevice, &device) == GPU_SUCCESS) {
    return (struct context){handle, device, handle == primary_of(device)};
  }
  // As when the runtime had no memory to make its context.
  (void)ASK(cuda_runtime, cudaGetDevice, &device);
  return (struct context){0, device, true};
}

int cuda_device_of_stream(uintptr_t stream) {
  uintptr_t context = 0;
  int device = 0;
  if (is_default_stream(stream) ||
      ASK(cuda_driver, cuStreamGetCtx, stream, &context) != GPU_SUCCESS ||
      ASK(cuda_driver, cuCtxPushCurrent_v2, context) != GPU_SUCCESS) {
    return cuda_context().device;
  }
  (void)ASK(cuda_driver, cuCtxGetDevice, &device);
  (void)ASK(cuda_driver, cuCtxPopCurrent_v2, &context);
  return device;
}

static int attribute(int *value, int which, uintptr_t address) {
  return ASK(cuda_driver, cuPointerGetAttribute, value, which, address);
}

struct place cuda_place(uintptr_t address) {
  int type = 0;
  int managed = 0;
  int device = 0;
  int status = attribute(&type, ATTRIBUTE_MEMORY_TYPE, address);
  if (status != GPU_SUCCESS) {
    // The driver calls ordinary host memory an invalid value.
    return (struct place){status == GPU_INVALID_VALUE ? MEMORY_ORDINARY : MEMORY_UNKNOWN, 0};
  }
  attribute(&managed, ATTRIBUTE_IS_MANAGED, address);
  if (managed || type == TYPE_HOST) {
    return (struct place){managed ? MEMORY_MANAGED : MEMORY_PINNED, 0};
  }
  status = attribute(&device, ATTRIBUTE_DEVICE_ORDINAL, address);
  return (struct place){status == GPU_SUCCESS ? MEMORY_DEVICE : MEMORY_UNKNOWN, device};
}

// Whether an error is about this thread at this moment, rather than a fault of the device.
static bool is_transient(int status) {
  enum { INVALID_CONTEXT = 201, DESTROYED = 709, NOT_PERMITTED = 800, CAPTURE_INVALIDATED = 901 };
  return status == GPU_OUT_OF_MEMORY || status == INVALID_CONTEXT || status == DESTROYED ||
         status == NOT_PERMITTED || status == CAPTURE_INVALIDATED;
}

bool cuda_usage(struct usage *usage) {
  if (faulted || cuda_handle() == 0) {
    return false;
  }
  size_t available = 0;
  size_t total = 0;
  int status = ASK(cuda_driver, cuCtxGetDevice, &usage->device);
  if (status == GPU_SUCCESS) {
    status = ASK(cuda_driver, cuMemGetInfo_v2, &available, &total);
  }
  if (status != GPU_SUCCESS && !is_transient(status)) {
    faulted = true;
  }
  usage->used_bytes = (int64_t)(total - available);
  return status == GPU_SUCCESS;
}
