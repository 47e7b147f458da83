// The events of the hooks. NativeCalls.java reads their values in this order.
#pragma once

#include "delivery/delivery.h"
#include "questions.h"

// In the order of Direction.java.
enum direction {
  DIRECTION_HOST_TO_HOST,
  DIRECTION_HOST_TO_DEVICE,
  DIRECTION_DEVICE_TO_HOST,
  DIRECTION_DEVICE_TO_DEVICE,
  DIRECTION_UNKNOWN,
};

// The device is in the low half, and the two others are the bytes above it.
static inline int64_t whereabouts(enum memory memory, struct context context) {
  return (uint32_t)context.device | (int64_t)context.primary << 32 | (int64_t)memory << 40;
}

static inline void report_allocated(enum memory memory, struct context context, uintptr_t address,
                                    int64_t bytes) {
  deliver_call(EVENT_ALLOCATED, (int64_t)address, bytes, (int64_t)context.handle,
               whereabouts(memory, context));
}

static inline void report_allocation_failed(enum memory memory, struct context context,
                                            int64_t bytes) {
  deliver_call(EVENT_FAILED, 0, bytes, 0, whereabouts(memory, context));
}

static inline void report_copied(enum direction direction, int64_t bytes) {
  deliver_call(EVENT_COPIED, direction, bytes, 0, 0);
}

// Before the call, since another thread may get the address straight after it.
static inline void report_free_begins(uintptr_t address) {
  deliver_call(EVENT_FREE_BEGINS, (int64_t)address, 0, 0, 0);
}

static inline void report_free_ended(uintptr_t address, bool succeeded) {
  deliver_call(EVENT_FREE_ENDED, (int64_t)address, succeeded, 0, 0);
}

// Likewise, since another thread may make a new context with the same handle.
static inline void report_ending_begins(void) { deliver_call(EVENT_END_BEGINS, 0, 0, 0, 0); }

// The context is a pattern, as in Ending.java.
static inline void report_ended(struct context context) {
  deliver_call(EVENT_CONTEXT_ENDED, 0, 0, (int64_t)context.handle,
               whereabouts(MEMORY_DEVICE, context));
}
