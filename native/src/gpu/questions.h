// What the hooks ask of CUDA and HIP. No question creates a context.
#pragma once

#include "calls.h"

enum memory { MEMORY_DEVICE, MEMORY_MANAGED, MEMORY_PINNED, MEMORY_ORDINARY, MEMORY_UNKNOWN };

// What lies at an address. The device is that of MEMORY_DEVICE.
struct place {
  enum memory memory;
  int device;
};

// What an allocation dies with, as in Owner.java.
struct context {
  uintptr_t handle;
  int device;
  bool primary;
};

// No CUDA context has these handles. The first stands for one of HIP's devices.
#define HANDLE_OF_HIP ((uintptr_t)-2)
#define HANDLE_OF_POOL ((uintptr_t)-3)

// Null, and the handles that stand for a default stream.
static inline bool is_default_stream(uintptr_t stream) { return stream <= 2; }

struct usage {
  int device;
  int64_t used_bytes;
};

// cuda.c. The driver has no last error, so these may be asked at any time.
bool cuda_has_driver(void);
// The handle of this thread's context, or 0.
uintptr_t cuda_handle(void);
// The context of a call that CUDA has just answered on this thread.
struct context cuda_context(void);
int cuda_device_of_stream(uintptr_t stream);
// False also where the driver does not say.
bool cuda_primary_is(bool active, int device);
struct place cuda_place(uintptr_t address);
bool cuda_usage(struct usage *usage);

// hip.c. Before ROCm 7, every call overwrites the thread's last error, even with a success. So ask
// for a device before the program's call, and for a place only after one that succeeded.
int hip_device_of_stream(uintptr_t stream);
struct place hip_place(uintptr_t address);
bool hip_usage(struct usage *usage);

static inline struct place place_of(const struct gpu_call *call, uintptr_t address) {
  return call->api == API_HIP ? hip_place(address) : cuda_place(address);
}
