// The native methods of NativeGpu.java, which describes them.
#include "gpu.h"
#include "jni_methods.h"
#include "questions.h"

#define METHOD(...) JNI_METHOD(cuda_NativeGpu, __VA_ARGS__)

enum { DEVICE_BITS = 10 };

METHOD(jboolean, hook) { return gpu_start(); }

METHOD(jlong, packedUsage) {
  struct usage usage = {0};
  return cuda_usage(&usage) || hip_usage(&usage) ? usage.used_bytes << DEVICE_BITS | usage.device
                                                 : -1;
}
