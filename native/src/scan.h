// Finds the loaded libraries and patches them. Threads may scan at once, and each returns only when
// all that was loaded before it began is patched.
#pragma once

#include <stdbool.h>

// Starts the tracker, and patches what is loaded. Returns false if it cannot work here.
bool scan_start(void);

// It returns at once unless a library was loaded or unloaded since the last scan. Do not call it
// beneath a library's constructor: pinning the libraries that wait for their turn runs theirs.
void scan_new_libraries(void);

// Patches only the library that a dlsym is about, and those that it depends on. Their
// constructors have run, so this is safe wherever that dlsym comes from.
void scan_for_lookup(void *handle, const char *name);

// Notes a fault if another tool has replaced a patch. It does not wait for constructors.
void scan_for_overwritten_patches(void);
