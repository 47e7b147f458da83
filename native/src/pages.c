#include "pages.h"

#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void *pages_map(size_t bytes) {
  int error = errno;
  void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  errno = error;
  return pages == MAP_FAILED ? NULL : pages;
}

void pages_unmap(void *pages, size_t bytes) {
  int error = errno;
  if (pages) {
    munmap(pages, bytes);
  }
  errno = error;
}

void pages_clear(void *start, size_t bytes) {
  int error = errno;
  uintptr_t first = ((uintptr_t)start + page_size() - 1) & -page_size();
  uintptr_t end = ((uintptr_t)start + bytes) & -page_size();
  if (first < end) {
    madvise((void *)first, end - first, MADV_DONTNEED);
  }
  errno = error;
}

size_t page_size(void) { return (size_t)getpagesize(); }

bool pages_are_writable(void *word, bool guess) {
  // FUTEX_WAKE_OP_PRIVATE, and its operation that atomically adds 0. musl has no header for them.
  enum { CHANGE_AND_WAKE = 5 | 128, ADD_NOTHING = 1 << 28 };
  int error = errno;
  int unused = 0;
  bool writable = syscall(SYS_futex, &unused, CHANGE_AND_WAKE, 0, NULL, word, ADD_NOTHING) >= 0 ||
                  (errno != EFAULT && guess);
  errno = error;
  return writable;
}
