// The call of NativeEvents.receive.
#pragma once

#include "delivery/delivery.h"

bool upcall_start(JNIEnv *env, jclass receiver);

// Returns Java's answer, or NOT_DELIVERED for a loss, which it has counted. The thread's pending
// exception, its local references and its blocked signals stay as they were.
int32_t upcall(JNIEnv *env, const struct event *event);
