#include "pins.h"

#include <dlfcn.h>
#include <string.h>

#include "process.h"

void library_copy(struct library *library, const struct dl_phdr_info *info) {
  library->object = object_from(info);
  library->dynamic = object_dynamic(&library->object);
  const char *soname = object_soname(&library->object);
  const char *name = file_name(soname ? soname : info->dlpi_name);
  memcpy(library->name, name, strnlen(name, NAME_MAX));
  memcpy(library->path, info->dlpi_name, strnlen(info->dlpi_name, PATH_MAX - 1));
}

static bool is_map_of(const struct link_map *map, const struct library *library) {
  return map->l_addr == library->object.base && (uintptr_t)map->l_ld == library->dynamic;
}

// musl unloads nothing, and its handles are the loader's list entries. Its dlopen would not find
// a library whose file was deleted, as those unpacked from jars are, and would count as a load.
static void *handle_on_musl(const struct library *library) {
  struct link_map *map = first_loaded();
  while (map && !is_map_of(map, library)) {
    map = map->l_next;
  }
  return map;
}

static void *open_again(const struct library *library) {
  struct link_map *map = NULL;
  void *handle = dlopen(library->path, RTLD_LAZY | RTLD_NOLOAD);
  if (handle && (dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0 || !is_map_of(map, library))) {
    dlclose(handle);
    return NULL;
  }
  return handle;
}

static void want_dependencies(const struct library *library, struct library *found,
                              uint32_t count) {
  for (struct library *other = found; other < found + count; other++) {
    other->wanted = other->wanted || object_needs(&library->object, other->name);
  }
}

static struct library *next_to_pin(struct library *found, uint32_t count) {
  for (struct library *library = found; library < found + count; library++) {
    if (library->wanted && !library->tried) {
      return library;
    }
  }
  return NULL;
}

bool pins_take(struct library *found, uint32_t count) {
  bool pinned = true;
  for (struct library *library; (library = next_to_pin(found, count));) {
    library->tried = true;
    library->handle = is_musl() ? handle_on_musl(library) : open_again(library);
    pinned &= library->handle != NULL;
    if (library->handle) {
      want_dependencies(library, found, count);
    }
  }
  return pinned;
}

void pins_release(struct library *found, uint32_t count) {
  for (struct library *library = found; library < found + count; library++) {
    if (library->handle) {
      dlclose(library->handle);
    }
  }
}
