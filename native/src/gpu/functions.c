// The table of hooked functions.
#include <string.h>

#include "calls.h"
#include "faults.h"
#include "gpu.h"
#include "targets.h"

// clang-format off
#define ALLOCATES(api, name, count) {{name, on_gpu_call, EFFECT_ALLOCATE}, count, API_##api, true}
#define FREES(api, name, count) {{name, on_gpu_call, EFFECT_FREE}, count, API_##api, false}
#define OTHER(api, name, count) {{name, on_gpu_call, EFFECT_ALLOCATE}, count, API_##api, false}
#define COPIES(api, name, version, count) \
  OTHER(api, name version, count), OTHER(api, name "Async" version, count)
#define LOOKS_UP(api, name) {{name, on_get_proc_address, EFFECT_LOOK_UP}, NULL, API_##api, false}
// clang-format on

// The driver's names without _v2 that take 32-bit sizes are left out.
static const struct gpu_function functions[] = {
    ALLOCATES(DRIVER, "cuMemAlloc_v2", allocate_device),
    ALLOCATES(DRIVER, "cuMemAllocPitch_v2", allocate_pitched),
    ALLOCATES(DRIVER, "cuMemAllocManaged", allocate_managed),
    ALLOCATES(DRIVER, "cuMemAllocHost_v2", allocate_pinned),
    ALLOCATES(DRIVER, "cuMemHostAlloc", allocate_pinned),
    ALLOCATES(DRIVER, "cuMemAllocAsync", allocate_on_stream),
    ALLOCATES(DRIVER, "cuMemAllocFromPoolAsync", allocate_from_pool),
    FREES(DRIVER, "cuMemFree_v2", free_memory),
    FREES(DRIVER, "cuMemFreeHost", free_memory),
    FREES(DRIVER, "cuMemFreeAsync", free_memory),
    FREES(DRIVER, "cuCtxDestroy", destroy_context),
    FREES(DRIVER, "cuCtxDestroy_v2", destroy_context),
    FREES(DRIVER, "cuDevicePrimaryCtxReset", reset_primary),
    FREES(DRIVER, "cuDevicePrimaryCtxReset_v2", reset_primary),
    FREES(DRIVER, "cuDevicePrimaryCtxRelease", release_primary),
    FREES(DRIVER, "cuDevicePrimaryCtxRelease_v2", release_primary),
    COPIES(DRIVER, "cuMemcpy", "", copy_by_address),
    COPIES(DRIVER, "cuMemcpyHtoD", "_v2", copy_to_device),
    COPIES(DRIVER, "cuMemcpyDtoH", "_v2", copy_to_host),
    COPIES(DRIVER, "cuMemcpyDtoD", "_v2", copy_on_device),
    COPIES(DRIVER, "cuMemcpyPeer", "", copy_to_peer),
    COPIES(DRIVER, "cuMemcpy2D", "_v2", copy_driver_2d),
    COPIES(DRIVER, "cuMemcpy3D", "_v2", copy_driver_3d),
    OTHER(DRIVER, "cuMemcpy2DUnaligned_v2", copy_driver_2d),
    LOOKS_UP(DRIVER, "cuGetProcAddress"),
    LOOKS_UP(DRIVER, "cuGetProcAddress_v2"),

    ALLOCATES(RUNTIME, "cudaMalloc", allocate_device),
    ALLOCATES(RUNTIME, "cudaMallocPitch", allocate_pitched),
    ALLOCATES(RUNTIME, "cudaMalloc3D", allocate_3d),
    ALLOCATES(RUNTIME, "cudaMallocManaged", allocate_managed),
    ALLOCATES(RUNTIME, "cudaMallocHost", allocate_pinned),
    ALLOCATES(RUNTIME, "cudaHostAlloc", allocate_pinned),
    ALLOCATES(RUNTIME, "cudaMallocAsync", allocate_on_stream),
    ALLOCATES(RUNTIME, "cudaMallocFromPoolAsync", allocate_from_pool),
    FREES(RUNTIME, "cudaFree", free_memory),
    FREES(RUNTIME, "cudaFreeHost", free_memory),
    FREES(RUNTIME, "cudaFreeAsync", free_memory),
    FREES(RUNTIME, "cudaDeviceReset", reset_cuda_device),
    COPIES(RUNTIME, "cudaMemcpy", "", copy_by_kind),
    COPIES(RUNTIME, "cudaMemcpyPeer", "", copy_to_peer),
    COPIES(RUNTIME, "cudaMemcpy2D", "", copy_runtime_2d),
    COPIES(RUNTIME, "cudaMemcpy3D", "", copy_runtime_3d),

    ALLOCATES(HIP, "hipMalloc", allocate_device),
    ALLOCATES(HIP, "hipExtMallocWithFlags", allocate_device),
    ALLOCATES(HIP, "hipMallocPitch", allocate_pitched),
    ALLOCATES(HIP, "hipMemAllocPitch", allocate_pitched),
    ALLOCATES(HIP, "hipMalloc3D", allocate_3d),
    ALLOCATES(HIP, "hipMallocManaged", allocate_managed),
    ALLOCATES(HIP, "hipHostMalloc", allocate_pinned),
    ALLOCATES(HIP, "hipHostAlloc", allocate_pinned),
    ALLOCATES(HIP, "hipMallocHost", allocate_pinned),
    ALLOCATES(HIP, "hipMemAllocHost", allocate_pinned),
    ALLOCATES(HIP, "hipMallocAsync", allocate_on_stream),
    ALLOCATES(HIP, "hipMallocFromPoolAsync", allocate_from_pool),
    FREES(HIP, "hipFree", free_memory),
    FREES(HIP, "hipHostFree", free_memory),
    FREES(HIP, "hipFreeHost", free_memory),
    FREES(HIP, "hipFreeAsync", free_memory),
    FREES(HIP, "hipDeviceReset", reset_hip_device),
    COPIES(HIP, "hipMemcpy", "", copy_by_kind),
    COPIES(HIP, "hipMemcpyHtoD", "", copy_to_device),
    COPIES(HIP, "hipMemcpyDtoH", "", copy_to_host),
    COPIES(HIP, "hipMemcpyDtoD", "", copy_on_device),
    COPIES(HIP, "hipMemcpyPeer", "", copy_to_peer),
    COPIES(HIP, "hipMemcpy2D", "", copy_runtime_2d),
    COPIES(HIP, "hipMemcpy3D", "", copy_runtime_3d),
    OTHER(HIP, "hipMemcpyWithStream", copy_by_kind),
    // It only marks its thread as one whose device may be read.
    OTHER(HIP, "hipSetDevice", NULL),
    LOOKS_UP(HIP, "hipGetProcAddress"),
};

bool gpu_is_on;

bool gpu_start(void) { return gpu_is_on = gpu_calls_start(); }

const struct gpu_function *gpu_function_at(size_t index) {
  return index < sizeof functions / sizeof functions[0] ? &functions[index] : NULL;
}

// The forms for a per-thread default stream take the same arguments.
static bool is_stream_suffix(const char *end) {
  return !*end || strcmp(end, "_ptds") == 0 || strcmp(end, "_ptsz") == 0 ||
         strcmp(end, "_spt") == 0;
}

const struct hook *gpu_hook_named(const char *name) {
  if (strncmp(name, "cu", 2) != 0 && strncmp(name, "hip", 3) != 0) {
    return NULL;
  }
  for (size_t at = 0; at < sizeof functions / sizeof functions[0]; at++) {
    const struct hook *hook = &functions[at].hook;
    size_t length = strlen(hook->name);
    if (strncmp(hook->name, name, length) == 0 && is_stream_suffix(name + length)) {
      return hook;
    }
  }
  return NULL;
}

bool gpu_is_runtime(const struct hook *hook) { return function_of(hook)->api == API_RUNTIME; }

bool gpu_is_jcuda(const struct library *library) {
  return object_contains(&library->object,
                         own_function(library, "Java_jcuda_runtime_JCuda_cudaMallocNative")) ||
         object_contains(&library->object,
                         own_function(library, "Java_jcuda_driver_JCudaDriver_cuMemAllocNative"));
}

void gpu_note_unhooked(void) { lost_events++; }
