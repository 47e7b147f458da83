#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "driver.h"

static void *library;
static void *allocate, *release, *map, *unmap;
static _Atomic int handled;

// A signal handler cannot look anything up.
static void start_with_functions(void) {
  library = start_with("librelro.so");
  allocate = look_up(library, "call_malloc");
  release = look_up(library, "call_free");
  map = look_up(library, "call_mmap");
  unmap = look_up(library, "call_munmap");
}

static void map_and_unmap(void) {
  word page = APPLY(map, 0, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT((void *)page != MAP_FAILED);
  APPLY(unmap, page, 1);
}

static void use_both_spaces(uint64_t *random) {
  word block = APPLY(allocate, 1 + random_below(random, 1009));
  if (random_below(random, 20) == 0) {
    map_and_unmap();
  }
  APPLY(release, block);
}

TEST("threads that allocate and map at once leave nothing live") {
  start_with_functions();
  threads_repeat(4, use_both_spaces);
  threads_await(200000);
  threads_stop();
  EXPECT_EQUAL(0, live(NULL));
  EXPECT_EQUAL(0, mapped(NULL));
}

TEST("a child that is forked while threads allocate can free, allocate, map and look up") {
  start_with_functions();
  threads_repeat(2, use_both_spaces);
  for (int round = 0; round < 100; round++) {
    threads_await(10);
    int child = fork();
    if (child == 0) {
      alarm(60);
      uint64_t random = 1;
      for (int step = 0; step < 100; step++) {
        use_both_spaces(&random);
      }
      CALL(library, free, 0);
      _exit(0);
    }
    EXPECT(child_succeeds(child));
  }
  threads_stop();
  EXPECT_EQUAL(0, live(NULL));
}

static void allocate_in_handler(int number) {
  map_and_unmap();
  APPLY(release, APPLY(allocate, 13));
  handled++;
}

TEST("a signal handler that interrupts the tracker can map and allocate, and says what was lost") {
  start_with_functions();
  EXPECT_EQUAL(0, sigaction(SIGPROF, &(struct sigaction){.sa_handler = allocate_in_handler}, NULL));
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
  // These take the tracker's locks, but none of malloc's, which no handler could survive.
  void *collect = tracker_method("collect");
  while (handled < 200) {
    APPLY(collect, 0);
    map_and_unmap();
  }
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
  EXPECT_EQUAL(0, live(NULL));
  EXPECT_EQUAL(0, mapped(NULL));
  expected_faults = TRACKER(lostCalls, 0) > 0 ? FAULT_LOCKED : 0;
}
