#include "object.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

#include "pages.h"

#if defined(__x86_64__)
enum { CALL_TYPE = R_X86_64_JUMP_SLOT, ADDRESS_TYPE = R_X86_64_GLOB_DAT, DATA_TYPE = R_X86_64_64 };
#else
enum {
  CALL_TYPE = R_AARCH64_JUMP_SLOT,
  ADDRESS_TYPE = R_AARCH64_GLOB_DAT,
  DATA_TYPE = R_AARCH64_ABS64,
};
#endif

struct object object_from(const struct dl_phdr_info *info) {
  return (struct object){info->dlpi_addr, info->dlpi_phdr, info->dlpi_phnum};
}

static const Elf64_Phdr *segment_at(const struct object *object, uint32_t type, uintptr_t address) {
  for (int at = 0; at < object->header_count; at++) {
    const Elf64_Phdr *header = &object->headers[at];
    if (header->p_type == type && address - (object->base + header->p_vaddr) < header->p_memsz) {
      return header;
    }
  }
  return NULL;
}

bool object_contains(const struct object *object, uintptr_t address) {
  return segment_at(object, PT_LOAD, address) != NULL;
}

uintptr_t object_dynamic(const struct object *object) {
  for (int at = 0; at < object->header_count; at++) {
    if (object->headers[at].p_type == PT_DYNAMIC) {
      return object->base + object->headers[at].p_vaddr;
    }
  }
  return 0;
}

static uint64_t dynamic_value(const struct object *object, int64_t tag) {
  const Elf64_Dyn *entry = (const Elf64_Dyn *)object_dynamic(object);
  for (; entry && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag) {
      return entry->d_un.d_val;
    }
  }
  return 0;
}

// glibc adds the base to these entries as it loads, and musl does not.
static const void *dynamic_pointer(const struct object *object, int64_t tag) {
  uintptr_t value = dynamic_value(object, tag);
  return (const void *)(value == 0 || object_contains(object, value) ? value
                                                                     : object->base + value);
}

const char *object_soname(const struct object *object) {
  uint64_t offset = dynamic_value(object, DT_SONAME);
  return offset ? (const char *)dynamic_pointer(object, DT_STRTAB) + offset : NULL;
}

const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool object_needs(const struct object *object, const char *name) {
  const char *names = dynamic_pointer(object, DT_STRTAB);
  const Elf64_Dyn *entry = (const Elf64_Dyn *)object_dynamic(object);
  for (; names && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == DT_NEEDED && strcmp(file_name(names + entry->d_un.d_val), name) == 0) {
      return true;
    }
  }
  return false;
}

void object_each_import(const struct object *object,
                        void (*visit)(struct import import, void *context), void *context) {
  const char *names = dynamic_pointer(object, DT_STRTAB);
  const Elf64_Sym *symbols = dynamic_pointer(object, DT_SYMTAB);
  // The relative relocations come first and name no symbol. They are most of a large library's.
  const struct {
    const Elf64_Rela *entries;
    uint64_t first;
    uint64_t bytes;
  } tables[] = {
      {dynamic_pointer(object, DT_RELA), dynamic_value(object, DT_RELACOUNT),
       dynamic_value(object, DT_RELASZ)},
      {dynamic_pointer(object, DT_JMPREL), 0, dynamic_value(object, DT_PLTRELSZ)},
  };
  for (int table = 0; table < 2 && names && symbols; table++) {
    uint64_t count = tables[table].entries ? tables[table].bytes / sizeof(Elf64_Rela) : 0;
    for (uint64_t at = tables[table].first; at < count; at++) {
      const Elf64_Rela *entry = &tables[table].entries[at];
      uint64_t type = ELF64_R_TYPE(entry->r_info);
      if ((type == CALL_TYPE || type == ADDRESS_TYPE || type == DATA_TYPE) &&
          entry->r_addend == 0 && entry->r_offset % sizeof(uintptr_t) == 0) {
        enum import_kind kind = type == ADDRESS_TYPE ? IMPORT_ADDRESS : IMPORT_VARIABLE;
        visit((struct import){names + symbols[ELF64_R_SYM(entry->r_info)].st_name,
                              (_Atomic uintptr_t *)(object->base + entry->r_offset),
                              type == CALL_TYPE ? IMPORT_CALL : kind},
              context);
      }
    }
  }
}

// The loader protects the whole pages of the RELRO segment, and leaves its last part writable.
static bool is_protected(const struct object *object, uintptr_t address) {
  const Elf64_Phdr *relro = segment_at(object, PT_GNU_RELRO, address);
  return relro && address < ((object->base + relro->p_vaddr + relro->p_memsz) & -page_size());
}

bool object_write(const struct object *object, _Atomic uintptr_t *slot, uintptr_t expected,
                  uintptr_t value) {
  const Elf64_Phdr *segment = segment_at(object, PT_LOAD, (uintptr_t)slot);
  void *page = (void *)((uintptr_t)slot & -page_size());
  if (!segment || !(segment->p_flags & PF_W)) {
    return false;
  }
  // A page keeps the protection that it has now. async-profiler, for one, makes a page writable
  // once and relies on that from then on.
  bool relro = is_protected(object, (uintptr_t)slot);
  bool protect = !pages_are_writable(slot, !relro);
  if (protect && (!relro || mprotect(page, page_size(), PROT_READ | PROT_WRITE) != 0)) {
    return false;
  }
  atomic_compare_exchange_strong(slot, &expected, value);
  if (protect) {
    mprotect(page, page_size(), PROT_READ);
  }
  return true;
}
