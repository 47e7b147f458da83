// CUDA's and HIP's functions, as the patcher sees them. With the option off, none has a hook.
#pragma once

#include "pins.h"
#include "thunks.h"

extern bool gpu_is_on;

// Call it before the first scan. It fails if the process has used up its thread-specific keys.
bool gpu_start(void);

// The hook for an exported name, or NULL.
const struct hook *gpu_hook_named(const char *name);

// Whether a hook is for CUDA's runtime, of which a process may have several versions.
bool gpu_is_runtime(const struct hook *hook);

// Whether a library is JCuda's, whose calls are counted in Java.
bool gpu_is_jcuda(const struct library *library);

// These find the functions that the hooks ask questions of: the driver's if it is loaded, and
// those that a pinned library can reach. They call the loader.
void gpu_find_driver(void);
void gpu_find_runtimes(const struct library *library);

typedef void kept_visitor(struct import import, uintptr_t function, void *context);

// Visits the variables in which a pinned library keeps functions that it got from the driver before
// it was patched, as a runtime does that a constructor has started. Each has its hook's name.
void gpu_each_kept_function(const struct library *library, kept_visitor *visit, void *context);

// What a caller gets in place of a function: its thunk, or else the function itself.
// The library is LIBRARY_JCUDA or any other value.
uintptr_t gpu_thunk_for(const struct hook *hook, uintptr_t real, int library);

// Whether this thread is inside a call that allocates. What that maps is counted in a GPU's space.
bool gpu_thread_is_allocating(void);

// Notes that a function's calls will go unseen.
void gpu_note_unhooked(void);
