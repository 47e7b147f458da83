// Gives each Java stack a number, and keeps its frames until the agent's Java side has named them.
// From then on a stack is known by a hash of 64 bits alone.
#pragma once

#include <stdint.h>

// As the JVM's AsyncGetCallTrace writes it.
struct frame {
  // In the method's bytecode. It is negative in a native method.
  int32_t position;
  // A jmethodID, or NULL if the method has none.
  void *method;
};

// NativeWalker.java repeats these.
enum {
  MOST_STACKS = 1 << 15,
  // Stands for the stacks past the limit.
  STACK_OTHER = MOST_STACKS + 1,
  // A report keeps 256. The rest are for those that it leaves out, such as a lambda's.
  MOST_FRAMES = 384,
};

// Takes frames innermost first. Returns 0 if too many new ones wait for their names.
// Any thread may call it, also from a signal handler.
uint32_t stacks_number(const struct frame *frames, int count);

// Gives a stack's frames, and returns how many they are, or 0 if there is no such stack yet. They
// last until the next call. Asking for a number gives up the frames of all lower ones.
int stacks_frames(uint32_t number, const struct frame **frames);
