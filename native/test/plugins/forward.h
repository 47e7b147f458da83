// FORWARD(name) defines call_name, which calls that function through this library's own imports.
#pragma once

#include <stdint.h>

typedef uintptr_t word;

#define FORWARD(name)                                                      \
  word imported_##name(word, word, word, word, word, word) __asm__(#name); \
  word call_##name(word a, word b, word c, word d, word e, word f) {       \
    return imported_##name(a, b, c, d, e, f);                              \
  }
