#include "driver.h"

TEST("CUDA's functions are left alone unless the option is on") {
  void *library = start_with("libgpu.so");
  EXPECT_EQUAL(dlsym(library, "cudaMalloc3D"), CALL(library, address, 0));
  EXPECT_EQUAL(dlsym(library, "cudaMalloc3D"), look_up(library, "cudaMalloc3D"));
}

TEST("a hook on CUDA's function hands on eight arguments, and a struct by value") {
  void *turn_on = dlsym(load("libmemtrace.so"), "Java_io_memtrace_agent_cuda_NativeGpu_hook");
  EXPECT((bool)(APPLY(turn_on, 0) & 1));
  void *library = start_with("libgpu.so");
  EXPECT(CALL(library, address, 0) != (word)dlsym(library, "cudaMalloc3D"));
  EXPECT_EQUAL(CALL(library, address, 0), look_up(library, "cudaMalloc3D"));
  EXPECT_EQUAL(12345678, CALL(library, copy, 0));
  EXPECT_EQUAL(9876, CALL(library, allocate, 0));
}
