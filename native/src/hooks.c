#include "hooks.h"

#include <stddef.h>
#include <string.h>

// The single and the array form of operator new or delete, by the mangled types of its arguments.
// clang-format off
#define NEW(types) \
  {"_Znw" types, on_allocate, EFFECT_ALLOCATE}, {"_Zna" types, on_allocate, EFFECT_ALLOCATE}
#define DELETE(types) \
  {"_Zdl" types, on_free, EFFECT_FREE}, {"_Zda" types, on_free, EFFECT_FREE}
// clang-format on

static const struct hook hooks[] = {
    {"malloc", on_allocate, EFFECT_ALLOCATE},
    {"valloc", on_allocate, EFFECT_ALLOCATE},
    {"pvalloc", on_allocate, EFFECT_ALLOCATE},
    {"memalign", on_memalign, EFFECT_ALLOCATE},
    {"aligned_alloc", on_memalign, EFFECT_ALLOCATE},
    {"posix_memalign", on_posix_memalign, EFFECT_ALLOCATE},
    {"calloc", on_calloc, EFFECT_ALLOCATE},
    {"strdup", on_strdup, EFFECT_ALLOCATE},
    {"__strdup", on_strdup, EFFECT_ALLOCATE},
    {"strndup", on_strndup, EFFECT_ALLOCATE},
    {"__strndup", on_strndup, EFFECT_ALLOCATE},
    {"realloc", on_realloc, EFFECT_RESIZE},
    {"reallocarray", on_reallocarray, EFFECT_RESIZE},
    {"free", on_free, EFFECT_FREE},
    {"free_sized", on_free, EFFECT_FREE},
    {"free_aligned_sized", on_free, EFFECT_FREE},
    // jemalloc's and tcmalloc's own, which some libraries use on malloc's blocks if they find them.
    {"sdallocx", on_free, EFFECT_FREE},
    {"dallocx", on_free, EFFECT_FREE},
    {"tc_free_sized", on_free, EFFECT_FREE},
    {"mmap", on_mmap, EFFECT_ALLOCATE},
    {"mmap64", on_mmap, EFFECT_ALLOCATE},
    {"mremap", on_mremap, EFFECT_RESIZE},
    {"munmap", on_munmap, EFFECT_FREE},
    {"dlsym", on_dlsym, EFFECT_LOOK_UP},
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

const struct hook hook_for_layered_new = {"_Znw", on_layered_new, EFFECT_ALLOCATE};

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
