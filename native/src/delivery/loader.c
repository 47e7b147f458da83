#include "delivery/loader.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __GLIBC__
static const pthread_mutex_t *lock;

static bool is_recursive(const pthread_mutex_t *mutex) {
  return mutex->__data.__kind == PTHREAD_MUTEX_RECURSIVE;
}

struct loader_state {
  const char *start;
  size_t bytes;
};

// glibc keeps the lock just before the one that guards its list, which this callback runs under.
static int find_lock(struct dl_phdr_info *info, size_t size, void *context) {
  (void)info;
  (void)size;
  const struct loader_state *state = context;
  for (size_t at = 0; at + 2 * sizeof(pthread_mutex_t) <= state->bytes; at += sizeof(void *)) {
    const pthread_mutex_t *pair = (const void *)(state->start + at);
    if (is_recursive(&pair[0]) && is_recursive(&pair[1]) &&
        pair[1].__data.__owner == syscall(SYS_gettid)) {
      lock = pair;
      break;
    }
  }
  return 1;
}

void loader_start(void) {
  // A release's file runs on musl too, which has neither of these.
  const char *start = dlsym(RTLD_DEFAULT, "_rtld_global");
  int (*describe)(const void *, Dl_info *, void **, int) = dlsym(RTLD_DEFAULT, "dladdr1");
  Dl_info file;
  const Elf64_Sym *symbol = NULL;
  if (start && describe && describe(start, &file, (void **)&symbol, RTLD_DL_SYMENT) && symbol) {
    dl_iterate_phdr(find_lock, &(struct loader_state){start, symbol->st_size});
  }
}

pid_t loader_holder(void) {
  return lock ? __atomic_load_n(&lock->__data.__owner, __ATOMIC_RELAXED) : 0;
}
#else
void loader_start(void) {}

pid_t loader_holder(void) { return 0; }
#endif
