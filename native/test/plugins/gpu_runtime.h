#pragma once

struct extent {
  long width, height, depth;
};

int cudaMemcpy2DAsync(long a, long b, long c, long d, long e, long f, int g, long h);
int cudaMalloc3D(const long *pitched, struct extent extent);
