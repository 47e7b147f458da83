// Takes a hook's event to the ledger, by calling NativeEvents.java on the hook's own thread.
//
// Any thread may call these functions, in any state, and they leave errno as it is. Call them with
// no lock of ours held. Where Java cannot run now, an event waits for its thread's next chance, in
// order, or is counted as lost.
#pragma once

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

// NativeEvents.java repeats the numbers below 16, and NativeCalls.java the others.
enum event_kind {
  EVENT_PUSH,
  EVENT_POP,
  EVENT_START,
  EVENT_END,
  EVENT_DETACHING,
  EVENT_ATTACHED,
  EVENT_ALLOCATED = 16,
  EVENT_FAILED,
  EVENT_COPIED,
  EVENT_FREE_BEGINS,
  EVENT_FREE_ENDED,
  EVENT_END_BEGINS,
  EVENT_CONTEXT_ENDED,
};

enum { MOST_TEXT_BYTES = 1024, NOT_DELIVERED = INT32_MIN };

struct event {
  enum event_kind kind;
  // A range's name in UTF-8. A push without one only keeps the place of a range that was lost.
  uint32_t text_bytes;
  const char *text;
  // Set on delivery, for the calls on whose order a peak depends.
  int64_t order;
  int64_t values[4];
};

// Call it once, on a Java thread. Until then, events are ignored.
bool delivery_start(JNIEnv *env, jclass receiver, jobject thread_group);

// Returns Java's answer, or NOT_DELIVERED.
int32_t deliver(struct event event);

// Delivers the thread's waiting events, if it can. For where a library has just been loaded.
void deliver_waiting(void);

// How many events have not reached the ledger, or not in their turn. It never falls.
int64_t count_lost_events(void);

// For a CUDA or HIP call. The kind says what the values mean.
void deliver_call(enum event_kind kind, int64_t first, int64_t second, int64_t third,
                  int64_t fourth);
