#include "gpu_runtime.h"

long call_copy(void) { return cudaMemcpy2DAsync(1, 2, 3, 4, 5, 6, 7, 8); }

long call_allocate(void) { return cudaMalloc3D((long[]){9, 0}, (struct extent){8, 7, 6}); }

void *call_address(void) { return cudaMalloc3D; }
