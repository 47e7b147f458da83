#include "malloc_usage.h"

#include <dlfcn.h>
#include <stddef.h>

#include "process.h"

// The layout of struct mallinfo2, which older headers lack.
struct glibc_figures {
  size_t unused_before[4];
  size_t hblkhd;
  size_t unused_between[2];
  size_t uordblks;
  size_t unused_after[2];
};

static struct glibc_figures (*read_figures)(void);

void malloc_usage_start(void) {
  uintptr_t function = global_function("mallinfo2");
  dlerror();
  if (is_in_c_library(function) && is_in_c_library(global_function("malloc"))) {
    read_figures = (struct glibc_figures(*)(void))function;
  }
}

bool malloc_usage_read(struct malloc_usage *usage) {
  if (read_figures) {
    struct glibc_figures figures = read_figures();
    *usage = (struct malloc_usage){(int64_t)figures.uordblks, (int64_t)figures.hblkhd};
  }
  return read_figures != NULL;
}
