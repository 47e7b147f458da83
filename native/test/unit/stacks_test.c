#include "sites/stacks.h"

#include <stdatomic.h>

#include "unit.h"

// A recursion, whose outermost frame is at a given position.
static uint32_t number_of(int depth, int position) {
  struct frame frames[MOST_FRAMES];
  for (int at = 0; at < depth; at++) {
    frames[at] = (struct frame){at + 1 < depth ? 7 : position, (void *)0x7f0000001000};
  }
  return stacks_number(frames, depth);
}

TEST("stacks that differ in one position or in their depth have their own numbers, up to a limit") {
  for (int round = 0; round < 2; round++) {
    for (int at = 0; at < MOST_STACKS; at++) {
      EXPECT_EQUAL(at + 1, number_of(1 + at % 16, at / 16));
    }
    EXPECT_EQUAL(STACK_OTHER, number_of(17, 0));
  }
}

TEST("a new stack gets no number while too many frames wait, and gets one once they are named") {
  int count = 0;
  while (number_of(MOST_FRAMES, count) != 0) {
    count++;
  }
  EXPECT_EQUAL(1, number_of(MOST_FRAMES, 0));
  const struct frame *frames = NULL;
  EXPECT_EQUAL(MOST_FRAMES, stacks_frames(count, &frames));
  EXPECT_EQUAL(count - 1, frames[MOST_FRAMES - 1].position);
  EXPECT_EQUAL(0, stacks_frames(count + 1, &frames));
  EXPECT_EQUAL(count + 1, number_of(MOST_FRAMES, count));
}

enum { POSITIONS = 3000 };

static _Atomic uint32_t numbers[POSITIONS];

static void number_any(uint64_t *random) {
  int position = (int)random_below(random, POSITIONS);
  uint32_t number = number_of(3, position);
  uint32_t before = atomic_exchange_explicit(&numbers[position], number, memory_order_relaxed);
  EXPECT(number != 0 && (before == 0 || before == number));
}

TEST("each stack's frames are given once, while threads bring new ones") {
  int positions[POSITIONS];
  threads_repeat(4, number_any);
  for (uint32_t next = 1; next <= POSITIONS;) {
    const struct frame *frames = NULL;
    if (stacks_frames(next, &frames) == 0) {
      threads_await(1);
    } else {
      positions[next++ - 1] = frames[2].position;
    }
  }
  threads_stop();
  for (int at = 0; at < POSITIONS; at++) {
    EXPECT_EQUAL(at + 1, numbers[positions[at]]);
  }
}
