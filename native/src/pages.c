#include "pages.h"

#include <errno.h>
#include <sys/mman.h>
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

size_t page_size(void) { return (size_t)getpagesize(); }
