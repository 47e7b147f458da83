// Takes GPU memory as a nearest-neighbour search does, and runs no kernels. The matrix of distances
// is gone within microseconds, so a tool that samples the memory would miss it, or blame "select".
#include <jni.h>
#include <nvtx3/nvToolsExt.h>
#include <stddef.h>

// From CUDA's driver. With these, the sample builds without the CUDA toolkit.
int cuInit(unsigned flags);
int cuDevicePrimaryCtxRetain(void **context, int device);
int cuCtxSetCurrent(void *context);
int cuMemAlloc_v2(unsigned long long *address, size_t bytes);
int cuMemFree_v2(unsigned long long address);

#define MIB ((size_t)1 << 20)

static int with_scratch(const char *range, size_t bytes) {
  unsigned long long scratch = 0;
  nvtxRangePushA(range);
  int status = cuMemAlloc_v2(&scratch, bytes);
  status = status ? status : cuMemFree_v2(scratch);
  nvtxRangePop();
  return status;
}

JNIEXPORT jint Java_io_memtrace_samples_nvtx_Search_search(JNIEnv *env, jclass type) {
  void *context = NULL;
  int status = cuInit(0);
  status = status ? status : cuDevicePrimaryCtxRetain(&context, 0);
  status = status ? status : cuCtxSetCurrent(context);

  unsigned long long index = 0;
  nvtxRangePushA("build index");
  status = status ? status : cuMemAlloc_v2(&index, 64 * MIB);
  nvtxRangePop();

  nvtxRangePushA("search");
  status = status ? status : with_scratch("distances", 512 * MIB);
  status = status ? status : with_scratch("select", 1 * MIB);
  nvtxRangePop();

  return status ? status : cuMemFree_v2(index);
}
