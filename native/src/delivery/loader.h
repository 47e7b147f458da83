// Tells when a thread runs a library's constructors or destructors, and so holds the loader's lock.
// Java must not run then. The JVM looks functions up where it cannot be stopped, so a collection
// may be waiting for a thread that waits for that lock.
#pragma once

#include <sys/types.h>

void loader_start(void);

// The id of the thread that holds the lock, or 0. It is always 0 on musl, which holds none then.
pid_t loader_holder(void);
