#include "hooks.h"

#include <stddef.h>
#include <string.h>

// The single and the array form of operator new or delete, by the mangled types of its arguments.
// clang-format off
#define NEW(types) \
  {"_Znw" types, on_allocate, EFFECT_ALLOCATE, 0}, {"_Zna" types, on_allocate, EFFECT_ALLOCATE, 0}
#define DELETE(types) \
  {"_Zdl" types, on_free, EFFECT_FREE, 0}, {"_Zda" types, on_free, EFFECT_FREE, 0}
// clang-format on

static const struct hook hooks[] = {
    {"malloc", on_allocate, EFFECT_ALLOCATE, 0},
    {"valloc", on_allocate, EFFECT_ALLOCATE, 0},
    {"pvalloc", on_allocate, EFFECT_ALLOCATE, 0},
    {"memalign", on_allocate, EFFECT_ALLOCATE, 1},
    {"aligned_alloc", on_allocate, EFFECT_ALLOCATE, 1},
    {"posix_memalign", on_posix_memalign, EFFECT_ALLOCATE, 0},
    {"calloc", on_calloc, EFFECT_ALLOCATE, 0},
    {"strdup", on_strdup, EFFECT_ALLOCATE, 0},
    {"__strdup", on_strdup, EFFECT_ALLOCATE, 0},
    {"strndup", on_strndup, EFFECT_ALLOCATE, 0},
    {"__strndup", on_strndup, EFFECT_ALLOCATE, 0},
    {"realloc", on_realloc, EFFECT_RESIZE, 0},
    {"reallocarray", on_reallocarray, EFFECT_RESIZE, 0},
    {"free", on_free, EFFECT_FREE, 0},
    {"free_sized", on_free, EFFECT_FREE, 0},
    {"free_aligned_sized", on_free, EFFECT_FREE, 0},
    // jemalloc's and tcmalloc's own, which some libraries use on malloc's blocks if they find them.
    {"sdallocx", on_free, EFFECT_FREE, 0},
    {"dallocx", on_free, EFFECT_FREE, 0},
    {"tc_free_sized", on_free, EFFECT_FREE, 0},
    {"mmap", on_mmap, EFFECT_ALLOCATE, 0},
    {"mmap64", on_mmap, EFFECT_ALLOCATE, 0},
    {"mremap", on_mremap, EFFECT_RESIZE, 0},
    {"munmap", on_munmap, EFFECT_FREE, 0},
    {"dlsym", on_dlsym, EFFECT_LOOK_UP, 0},
    NEW("m"),
    NEW("mRKSt9nothrow_t"),
    NEW("mSt11align_val_t"),
    NEW("mSt11align_val_tRKSt9nothrow_t"),
    DELETE("Pv"),
    DELETE("Pvm"),
    DELETE("PvRKSt9nothrow_t"),
    DELETE("PvSt11align_val_t"),
    DELETE("PvmSt11align_val_t"),
    DELETE("PvSt11align_val_tRKSt9nothrow_t"),
};

const struct hook hook_for_layered_new = {"_Znw", on_layered_new, EFFECT_ALLOCATE, 0};

const struct hook *hook_named(const char *name) {
  // A large C++ library asks about tens of thousands of names, nearly all of them mangled.
  if (name[0] == '_' && name[1] == 'Z' && name[2] != 'n' && name[2] != 'd') {
    return NULL;
  }
  for (size_t at = 0; at < sizeof hooks / sizeof hooks[0]; at++) {
    if (hooks[at].name[0] == name[0] && strcmp(hooks[at].name, name) == 0) {
      return &hooks[at];
    }
  }
  return NULL;
}
