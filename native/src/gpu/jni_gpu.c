// The native methods of NativeGpu.java, which describes them.
#include "gpu.h"
#include "jni_methods.h"
#include "questions.h"

#define METHOD(...) JNI_METHOD(cuda_NativeGpu, __VA_ARGS__)

enum { DEVICE_BITS = 10 };

METHOD(jboolean, hook) { return gpu_start(); }

METHOD(jlong, packedUsage) {
  struct usage usage = {0};
  // A vendor's library may mark a range while it holds its own locks.
  bool read = !gpu_thread_is_inside_call() && (cuda_usage(&usage) || hip_usage(&usage));
  return read ? usage.used_bytes << DEVICE_BITS | usage.device : -1;
}
