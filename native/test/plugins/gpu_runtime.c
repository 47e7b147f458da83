// Two functions of CUDA's runtime whose arguments do not all go in the first six registers.
// Each returns its arguments as the digits of one number.
#include "gpu_runtime.h"

int cudaMemcpy2DAsync(long a, long b, long c, long d, long e, long f, int g, long h) {
  return (int)(((((((a * 10 + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g) * 10 + h);
}

int cudaMalloc3D(const long *pitched, struct extent extent) {
  return (int)(((*pitched * 10 + extent.width) * 10 + extent.height) * 10 + extent.depth);
}
