// Follows JNI's critical regions, as between GetPrimitiveArrayCritical and its release. Java must
// not run in one: the collector may be waiting for its end.
#pragma once

#include <jvmti.h>
#include <stdbool.h>

// The function is called on a thread that has just left its outermost region.
bool critical_start(jvmtiEnv *jvmti, void (*on_leaving)(void));

bool is_in_critical_region(void);

// Returns whether no thread is in one. All calls together wait about half a second for that.
bool await_no_critical_region(void);
