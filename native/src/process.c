#include "process.h"

#include <dlfcn.h>
#include <stddef.h>
#include <sys/auxv.h>

static void *global_scope;
static struct object c_library;
static struct object allocator;
static struct link_map *executable;
// A function of the loader's. The kernel does not tell where that is if it was run as a command.
static uintptr_t in_loader;

uintptr_t global_function(const char *name) { return (uintptr_t)dlsym(global_scope, name); }

static int note_role(struct dl_phdr_info *info, size_t size, void *context) {
  (void)size;
  const uintptr_t *functions = context;
  struct object object = object_from(info);
  c_library = object_contains(&object, functions[0]) ? object : c_library;
  allocator = object_contains(&object, functions[1]) ? object : allocator;
  return 0;
}

bool process_start(void) {
  global_scope = dlopen(NULL, RTLD_LAZY);
  // No one interposes this function, and unlike errno's, an older libpthread has no copy of it.
  uintptr_t functions[] = {global_function("__ctype_b_loc"), global_function("malloc")};
  dl_iterate_phdr(note_role, functions);
  in_loader = global_function("__tls_get_addr");
  return global_scope && c_library.headers && allocator.headers &&
         dlinfo(global_scope, RTLD_DI_LINKMAP, &executable) == 0;
}

bool is_global_scope(const void *handle) {
  return handle == RTLD_DEFAULT || handle == global_scope;
}

struct link_map *first_loaded(void) {
  return executable;
}

bool is_musl(void) { return is_in_c_library(in_loader); }

bool is_in_c_library(uintptr_t address) { return object_contains(&c_library, address); }

bool is_in_allocator(uintptr_t address) { return object_contains(&allocator, address); }

bool is_never_patched(const struct object *object) {
  // On musl the C library is the loader too.
  if (object->headers == c_library.headers) {
    return false;
  }
  return object->headers == allocator.headers || object_contains(object, getauxval(AT_PHDR)) ||
         object_contains(object, getauxval(AT_BASE)) || object_contains(object, in_loader) ||
         object_contains(object, getauxval(AT_SYSINFO_EHDR)) ||
         object_contains(object, (uintptr_t)&global_scope);
}
