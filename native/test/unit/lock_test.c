#include "lock.h"

#include <errno.h>
#include <unistd.h>

#include "unit.h"

static struct lock lock;
static int64_t guarded;
static _Atomic int64_t turns;

static void take_a_turn(uint64_t *random) {
  EXPECT(lock_take(&lock));
  guarded += 1;
  if (random_below(random, 1000) == 0) {
    usleep(200);
  }
  lock_release(&lock);
  atomic_fetch_add_explicit(&turns, 1, memory_order_relaxed);
}

TEST("a lock admits one thread at a time, also when its holder sleeps") {
  threads_repeat(4, take_a_turn);
  threads_await(100000);
  threads_stop();
  EXPECT_EQUAL(turns, guarded);
}

TEST("a lock refuses the thread that holds it, as in a signal handler") {
  EXPECT(lock_take(&lock));
  EXPECT(!lock_take(&lock));
  lock_release(&lock);
  EXPECT(lock_take(&lock));
}

TEST("a lock whose holder is gone gives up, in a forked child too, and leaves errno alone") {
  lock.holder = 1;
  int child = fork();
  errno = EDOM;
  for (int attempt = 0; attempt < 100; attempt++) {
    EXPECT(!lock_take(&lock));
  }
  EXPECT_EQUAL(EDOM, errno);
  if (child == 0) {
    _exit(0);
  }
  EXPECT(child_succeeds(child));
}
