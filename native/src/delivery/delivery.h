// Takes a hook's event to the ledger, by calling NativeEvents.java on the hook's own thread.
//
// Any thread may call these functions, in any state, and they leave errno as it is. Call them with
// no lock of ours held. Where Java cannot run now, an event waits for its thread's next chance, in
// order, or is counted as lost.
#pragma once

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

// For a CUDA or HIP call. The kind says what the values mean.
void deliver_call(enum event_kind kind, int64_t first, int64_t second, int64_t third,
                  int64_t fourth);
