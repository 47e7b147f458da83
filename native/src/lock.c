#include "lock.h"

#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SPINS = 1000, NAP_NANOS = 50 * 1000, MOST_NAPS = 50 * 1000, MOST_NAPS_ONCE_STUCK = 2 };

static pid_t process;
static _Atomic bool stuck;

void locks_start(void) { process = getpid(); }

bool is_forked_child(void) { return getpid() != process; }

static bool is_taken(struct lock *lock) {
  return atomic_load_explicit(&lock->holder, memory_order_relaxed) != 0;
}

// Not nanosleep, at which a thread can be cancelled. The kernel adds some 50 us.
static void nap(void) {
  int error = errno;
  struct timespec time = {.tv_nsec = NAP_NANOS};
  syscall(SYS_nanosleep, &time, NULL);
  errno = error;
}

bool lock_wait(struct lock *lock) {
  if (lock->holder == (uintptr_t)pthread_self()) {
    return false;
  }
  for (int spin = 0; spin < SPINS; spin++) {
    if (!is_taken(lock) && lock_try(lock)) {
      return true;
    }
  }
  if (is_forked_child()) {
    return false;
  }
  // Naps are counted, not timed, so that a process that was stopped or throttled does not give up.
  for (int naps = 0; naps < (stuck ? MOST_NAPS_ONCE_STUCK : MOST_NAPS); naps++) {
    nap();
    for (int spin = 0; spin < SPINS / 10; spin++) {
      if (!is_taken(lock) && lock_try(lock)) {
        return true;
      }
    }
  }
  stuck = true;
  return false;
}
