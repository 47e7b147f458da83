// Reads HotSpot's own record of the calling thread. JNI's GetEnv alone will not do for a hook: on a
// library's thread its first call allocates, and it tells neither the state nor the stack's bounds.
#pragma once

#include <jni.h>
#include <stdbool.h>
#include <stddef.h>

// The handle of the JVM's library, or NULL.
void *jvm_library(JNIEnv *env);

// Call it on a Java thread, with that handle, before the functions below.
// Returns false if that JVM does not describe its threads.
bool java_threads_start(JNIEnv *env, void *jvm);

// Whether this thread is the JVM's own, or attached to it.
bool java_thread_is_known(void);

// For an attached thread: whether it runs native code, with no Java method on its stack.
bool java_thread_is_outside_java(void);

// Gives the JNIEnv if this thread has called from Java into native code, as JNI and FFM do, and has
// that many bytes left on its own stack. So it gives NULL in a critical downcall, on the
// collector's threads, and in a signal handler that interrupted Java code or has a stack of its
// own.
JNIEnv *java_thread_in_native(size_t stack_bytes);
