/* Under LD_PRELOAD, hides the file that the host probe reads, as on a system without /proc. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <string.h>

static int open_unless_hidden(const char *function, const char *path, int flags, int mode) {
  if (!strcmp(path, "/proc/self/status")) {
    errno = ENOENT;
    return -1;
  }
  int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, function);
  return real(path, flags, mode);
}

int open(const char *path, int flags, int mode) { return open_unless_hidden(__func__, path, flags, mode); }
int open64(const char *path, int flags, int mode) { return open_unless_hidden(__func__, path, flags, mode); }
