// Attaches a library's threads to the JVM, as daemons, and hides that from the library.
//
// A library that finds its thread attached neither attaches nor detaches it, and so would keep
// every local reference that it makes. So GetEnv denies our attachment, and the library's own
// attachment replaces it. The thread's open ranges pass from each attachment to the next.
#pragma once

#include "delivery/sender.h"

void attachment_start(JavaVM *java_vm, jobject thread_group);

// The JNIEnv with which this thread may call Java now, or NULL. Call these two inside the gate.
JNIEnv *attachment_env(struct sender *sender);

// Undoes our own attachment of a thread that ends.
void attachment_end(struct sender *sender);
