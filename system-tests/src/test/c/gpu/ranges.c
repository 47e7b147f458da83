/* A library that marks its phases with NVIDIA's NVTX headers. */
#include <nvtx3/nvToolsExt.h>

int call_push(const char *name) { return nvtxRangePushA(name); }
int call_pop(void) { return nvtxRangePop(); }
