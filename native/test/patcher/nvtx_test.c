#include <stdlib.h>

#include "driver.h"

TEST("NVTX's variable leads to the loaded library, by a name that no file has") {
  skip_on_musl("dlopen does not know a library by the name that it was linked under");
  start();
  void *tracker = load("libmemtrace.so");
  void *inject = dlsym(tracker, "Java_io_memtrace_agent_natives_NativeEvents_injectNvtx");
  EXPECT_EQUAL(0, (int)APPLY(inject, 0));
  void *tool = dlopen(getenv("NVTX_INJECTION64_PATH"), RTLD_LAZY);
  EXPECT(tool == tracker && dlsym(tool, "InitializeInjectionNvtx2"));
}
