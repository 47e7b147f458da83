// What a hook knows of its thread. It is one word of thread-specific data: musl refuses the fast
// kind of thread-local variable in a loaded library, and the slow kind allocates on first use.
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include "holder.h"

struct thread {
  uint64_t path : PATH_BITS;
  // While the thread is inside operator new: the library that called it, and the low bits of the
  // size that it asked for. The malloc that new makes then counts as that call.
  uint64_t new_library : LIBRARY_BITS;
  uint64_t new_bytes : 32;
};

union thread_word {
  struct thread thread;
  void *word;
};

extern pthread_key_t thread_key;

// Call it before any other function here. It fails if the process has used up its keys.
bool threads_start(void);
void thread_set_path(uint32_t path);

static inline struct thread thread_get(void) {
  return (union thread_word){.word = pthread_getspecific(thread_key)}.thread;
}

static inline void thread_set(struct thread thread) {
  union thread_word packed = {.word = NULL};
  packed.thread.path = thread.path;
  packed.thread.new_library = thread.new_library;
  packed.thread.new_bytes = thread.new_bytes;
  pthread_setspecific(thread_key, packed.word);
}

static inline uint32_t thread_freeing_path(void) {
  uint32_t path = thread_get().path;
  return path == PATH_EXCLUDED ? PATH_UNSCOPED : path;
}
