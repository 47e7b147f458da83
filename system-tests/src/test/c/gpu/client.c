/* A library that uses a GPU: call_NAME calls NAME. It is built once for each API. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i
#define CALL(name) \
  int name(WORDS); \
  __attribute__((visibility("default"))) int call_##name(WORDS) { return name(a, b, c, d, e, f, g, h, i); }

#define RUNTIME(api) \
  CALL(api##SetDevice) CALL(api##DeviceReset) CALL(api##GetLastError) \
  CALL(api##Malloc) CALL(api##MallocPitch) CALL(api##Malloc3D) CALL(api##MallocManaged) \
  CALL(api##MallocHost) CALL(api##HostAlloc) CALL(api##MallocAsync) \
  CALL(api##Free) CALL(api##FreeHost) CALL(api##FreeAsync) \
  CALL(api##Memcpy) CALL(api##MemcpyAsync) CALL(api##MemcpyPeer) CALL(api##Memcpy2DAsync) CALL(api##Memcpy3D)

#if defined(EARLY)
/* It starts the runtime before any hook is in place. */
RUNTIME(cuda)
__attribute__((constructor)) static void start(void) {
  long address;
  cudaMalloc((long)&address, 1, 0, 0, 0, 0, 0, 0, 0);
  cudaFree(address, 0, 0, 0, 0, 0, 0, 0, 0);
}
#elif defined(CUDA)
RUNTIME(cuda) CALL(cudaMemcpy_ptds) CALL(cudaMemcpyAsync_ptsz)
#elif defined(HIP)
RUNTIME(hip) CALL(hipMemcpy_spt) CALL(hipMemcpyAsync_spt)
#else
CALL(cuInit) CALL(cuCtxCreate_v2) CALL(cuCtxDestroy_v2) CALL(cuCtxSetCurrent) CALL(cuStreamCreate)
CALL(cuDevicePrimaryCtxRetain) CALL(cuDevicePrimaryCtxRelease_v2) CALL(cuGetProcAddress_v2)
CALL(cuMemAlloc_v2) CALL(cuMemAllocPitch_v2) CALL(cuMemAllocManaged) CALL(cuMemAllocHost_v2)
CALL(cuMemAllocAsync_ptsz) CALL(cuMemFree_v2) CALL(cuMemFreeHost) CALL(cuMemFreeAsync_ptsz)
CALL(cuMemcpy) CALL(cuMemcpyHtoD_v2_ptds) CALL(cuMemcpyDtoHAsync_v2) CALL(cuMemcpyDtoD_v2) CALL(cuMemcpy2D_v2)
#endif
