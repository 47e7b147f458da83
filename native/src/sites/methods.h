// Gives every Java method the id by which a walk knows it, and names those ids later.
// This uses JVMTI, so no hook may call it: inside a critical downcall that corrupts the JVM.
#pragma once

#include <jni.h>
#include <stdbool.h>

// Call it once. It calls a function when the JVM ends. Returns false if there is no JVMTI.
bool methods_start(JNIEnv *env, void (*at_end)(void));

// Whether it is one of ClassLoader's that load or define a class. This alone is safe in a hook.
bool methods_loads_class(jmethodID method);

// The class that has the method now, or NULL if that was unloaded, or was redefined without it.
// One thread at a time may call it.
jclass methods_class(JNIEnv *env, jmethodID method);

// For these two, the caller must hold the method's class. They give NULL or 0 if it is not known.
jstring methods_name(JNIEnv *env, jmethodID method);
jint methods_line(jmethodID method, jint position);

// Drops the notes on unloaded classes, if many classes were loaded since the last time.
// It must not run at the same time as methods_class.
void methods_trim(JNIEnv *env);
