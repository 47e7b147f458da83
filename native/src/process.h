// The objects of this process that have a special role. All are known by address, since their
// names differ from system to system, and none is ever unloaded.
#pragma once

#include "object.h"

// Call it before any other function here.
bool process_start(void);

// Looks a function up where every library looks first, or returns 0.
uintptr_t global_function(const char *name);

// Whether a handle from dlopen stands for that same scope.
bool is_global_scope(const void *handle);

// The start of the loader's list.
struct link_map *first_loaded(void);

bool is_musl(void);
bool is_in_c_library(uintptr_t address);

// The object that provides malloc: the C library, or one that was preloaded.
bool is_in_allocator(uintptr_t address);

// The executable, the loader, the kernel's vDSO, a preloaded allocator, or this library.
bool is_never_patched(const struct object *object);
