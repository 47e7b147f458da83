// The functions that are hooked, and the hooks. Each hook leaves the real function's result and
// errno as they are, and holds no lock across it, except for mremap.
#pragma once

#include "thunks.h"

// The hook for a function, or NULL.
const struct hook *hook_named(const char *name);

// For an operator new that gets its memory from malloc, in place of the hook that has its name.
extern const struct hook hook_for_layered_new;

static inline bool is_cxx_operator(const struct hook *hook) { return hook->name[1] == 'Z'; }

// malloc_hooks.c
struct outcome on_allocate(const struct call *call);
struct outcome on_memalign(const struct call *call);
struct outcome on_calloc(const struct call *call);
struct outcome on_posix_memalign(const struct call *call);
struct outcome on_strdup(const struct call *call);
struct outcome on_strndup(const struct call *call);
struct outcome on_realloc(const struct call *call);
struct outcome on_reallocarray(const struct call *call);
struct outcome on_layered_new(const struct call *call);
struct outcome on_free(const struct call *call);

// mmap_hooks.c
extern bool counts_file_mappings;
struct outcome on_mmap(const struct call *call);
struct outcome on_mremap(const struct call *call);
struct outcome on_munmap(const struct call *call);

// dlsym_hook.c
struct outcome on_dlsym(const struct call *call);
