// A lock that gives up rather than hang the program. The caller then leaves its call unrecorded.
//
// It gives up at once in a signal handler that interrupted its own thread's turn, and in the child
// of a fork, where the holder no longer exists. Otherwise it gives up after five seconds, as when a
// handler jumped out of a hook, and from then on no lock waits long.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct lock {
  _Atomic uintptr_t holder;
};

// Notes which process this is. Call it before any other function here.
void locks_start(void);
bool is_forked_child(void);
bool lock_wait(struct lock *lock);

static inline bool lock_try(struct lock *lock) {
  uintptr_t nobody = 0;
  return atomic_compare_exchange_strong_explicit(&lock->holder, &nobody, (uintptr_t)pthread_self(),
                                                 memory_order_acquire, memory_order_relaxed);
}

static inline bool lock_take(struct lock *lock) { return lock_try(lock) || lock_wait(lock); }

static inline void lock_release(struct lock *lock) {
  atomic_store_explicit(&lock->holder, 0, memory_order_release);
}
