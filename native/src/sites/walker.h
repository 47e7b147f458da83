// Walks the calling thread's Java stack with the JVM's AsyncGetCallTrace. That takes no lock,
// allocates nothing and never waits for the collector, as no official way to do so does.
#pragma once

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

struct timed_walk {
  uint32_t stack;
  int64_t nanos;
};

// Call it once, on a Java thread. Returns false if this JVM's stacks cannot be walked.
bool walker_start(JNIEnv *env);

// Whether this is a Java thread in a native call, with enough of its own stack left for a walk.
// It is quick, and safe on any thread at any time.
bool walker_can_walk(void);

// These two need walker_can_walk. They give a number from stacks.h, or 0 if the walk fails, as it
// does while the collector has stopped the program.
uint32_t walker_walk(int most_frames);
struct timed_walk walker_timed_walk(int most_frames);
