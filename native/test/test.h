// Each test runs in a process of its own, since the tracker cannot be stopped or reset.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TEST(sentence) TEST_AT(sentence, __LINE__)
#define TEST_AT(sentence, line) TEST_NAMED(sentence, line)
#define TEST_NAMED(sentence, line)                                                               \
  static void test_##line(void);                                                                 \
  __attribute__((constructor)) static void add_##line(void) { add_test(sentence, test_##line); } \
  static void test_##line(void)

#define EXPECT(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition, 1, 0))
#define EXPECT_EQUAL(expected, actual) \
  expect_equal(__FILE__, __LINE__, #actual, (int64_t)(expected), (int64_t)(actual))

void add_test(const char *sentence, void (*run)(void));
_Noreturn void fail(const char *file, int line, const char *what, int64_t expected, int64_t actual);
void expect_equal(const char *file, int line, const char *what, int64_t expected, int64_t actual);
_Noreturn void skip(const char *reason);

// Each program defines it, to do what all of its tests need before and after.
void run_test(void (*test)(void));

// The same numbers in every run.
uint32_t random_below(uint64_t *state, uint32_t limit);

// Starts threads that call a function again and again, each with its own state for random_below.
void threads_repeat(int count, void (*step)(uint64_t *random));
// Waits until they have made that many further calls between them.
void threads_await(int64_t steps);
void threads_stop(void);

// Whether a forked child exits with 0.
bool child_succeeds(int child);
