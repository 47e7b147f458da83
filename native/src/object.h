// A loaded ELF object, as its program headers and its dynamic section describe it.
// It must stay loaded while these functions run.
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

struct object {
  uintptr_t base;
  const Elf64_Phdr *headers;
  int header_count;
};

enum import_kind {
  // For calls. It points into the object's own stubs until the loader has bound it.
  IMPORT_CALL,
  // For the function's address, and for calls that skip the stubs.
  IMPORT_ADDRESS,
  // A variable that starts as the function's address. The library may assign another to it.
  IMPORT_VARIABLE,
};

// A word that the loader fills with a function's address.
struct import {
  const char *name;
  _Atomic uintptr_t *slot;
  enum import_kind kind;
};

struct object object_from(const struct dl_phdr_info *info);
bool object_contains(const struct object *object, uintptr_t address);

// The address of its dynamic section, or 0.
uintptr_t object_dynamic(const struct object *object);

// The name that it was linked under, or NULL.
const char *object_soname(const struct object *object);

// Whether it names a library as one that it depends on.
bool object_needs(const struct object *object, const char *name);

// What follows a path's last slash.
const char *file_name(const char *path);

void object_each_import(const struct object *object,
                        void (*visit)(struct import import, void *context), void *context);

// Replaces a slot's value, unless it is no longer the expected one. Returns false if the slot
// cannot be written. Two threads must not do this at once, since it may unprotect a page meanwhile.
bool object_write(const struct object *object, _Atomic uintptr_t *slot, uintptr_t expected,
                  uintptr_t value);
