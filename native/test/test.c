// Runs the tests whose sentence contains the first argument, or all.
#include "test.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TESTS = 128, MOST_THREADS = 8, SECONDS_UNTIL_HUNG = 180, SKIPPED = 77 };

static struct {
  const char *sentence;
  void (*run)(void);
} tests[MOST_TESTS];
static int test_count;
static const char *running;

static pthread_t threads[MOST_THREADS];
static int thread_count;
static void (*thread_step)(uint64_t *random);
static _Atomic int64_t steps_done;
static _Atomic bool stopping;

void add_test(const char *sentence, void (*run)(void)) {
  EXPECT(test_count < MOST_TESTS);
  tests[test_count].sentence = sentence;
  tests[test_count++].run = run;
}

void fail(const char *file, int line, const char *what, int64_t expected, int64_t actual) {
  fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, what, (long long)actual,
          (long long)expected);
  _exit(1);
}

void expect_equal(const char *file, int line, const char *what, int64_t expected, int64_t actual) {
  if (expected != actual) {
    fail(file, line, what, expected, actual);
  }
}

void skip(const char *reason) {
  fprintf(stderr, "  skipped: %s (%s)\n", running, reason);
  _exit(SKIPPED);
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 33) % limit;
}

static void *repeat(void *seed) {
  uint64_t random = (uintptr_t)seed;
  while (!stopping) {
    thread_step(&random);
    // Relaxed, so that it hides no race from the thread sanitizer.
    atomic_fetch_add_explicit(&steps_done, 1, memory_order_relaxed);
  }
  return NULL;
}

void threads_repeat(int count, void (*step)(uint64_t *random)) {
  thread_step = step;
  for (thread_count = 0; thread_count < count; thread_count++) {
    void *seed = (void *)((uintptr_t)thread_count + 1);
    EXPECT_EQUAL(0, pthread_create(&threads[thread_count], NULL, repeat, seed));
  }
}

void threads_await(int64_t steps) {
  for (int64_t goal = steps_done + steps; steps_done < goal;) {
    usleep(100);
  }
}

void threads_stop(void) {
  stopping = true;
  while (thread_count > 0) {
    pthread_join(threads[--thread_count], NULL);
  }
}

bool child_succeeds(int child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

int main(int count, char **arguments) {
  int passed = 0;
  int failed = 0;
  for (int at = 0; at < test_count; at++) {
    running = tests[at].sentence;
    if (count > 1 && !strstr(running, arguments[1])) {
      continue;
    }
    if (fork() == 0) {
      alarm(SECONDS_UNTIL_HUNG);
      run_test(tests[at].run);
      exit(0);
    }
    int status = -1;
    wait(&status);
    if (status == 0) {
      passed++;
    } else if (!WIFEXITED(status) || WEXITSTATUS(status) != SKIPPED) {
      failed++;
      fprintf(stderr, "FAILED: %s (wait status %d)\n", running, status);
    }
  }
  printf("  %d passed, %d failed\n", passed, failed);
  return failed > 0;
}
