// Keeps threads out of a JVM that has ended. It stops for good any thread that is inside it or
// enters it then, and a library's destructor that waits for that thread would hang the exit.
#pragma once

#include <jvmti.h>
#include <stdbool.h>

// Has the JVM's end shut the gate, and wait for the threads that are inside.
bool gate_close_at_end(jvmtiEnv *jvmti);
void gate_open(void);

// Runs the work unless the gate is shut, or this is the child of a fork. The thread cannot be
// cancelled meanwhile, and keeps its errno.
void gate_pass(void (*work)(void *context), void *context);
