#include "malloc_usage.h"

#include <dlfcn.h>
#include <stddef.h>
#include <time.h>

#include "process.h"

// The layout of struct mallinfo2, which older headers lack.
struct glibc_figures {
  size_t unused_before[4];
  size_t hblkhd;
  size_t unused_between[2];
  size_t uordblks;
  size_t unused_after[2];
};

enum { LONGEST_READING_NANOS = 50 * 1000 * 1000 };

static struct glibc_figures (*read_figures)(void);

void malloc_usage_start(void) {
  uintptr_t function = global_function("mallinfo2");
  dlerror();
  if (is_in_c_library(function) && is_in_c_library(global_function("malloc"))) {
    read_figures = (struct glibc_figures(*)(void))function;
  }
}

static int64_t thread_nanos(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

bool malloc_usage_read(struct malloc_usage *usage) {
  if (!read_figures) {
    return false;
  }
  int64_t start = thread_nanos();
  struct glibc_figures figures = read_figures();
  *usage = (struct malloc_usage){(int64_t)figures.uordblks, (int64_t)figures.hblkhd};
  if (thread_nanos() - start > LONGEST_READING_NANOS) {
    read_figures = NULL;
  }
  return true;
}
