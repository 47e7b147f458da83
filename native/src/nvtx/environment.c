#include "nvtx/environment.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "object.h"

#define VARIABLE "NVTX_INJECTION64_PATH"

// The name that native/build links this library under. glibc finds a loaded library by that,
// although its file is deleted. No file can have this name, so NVTX stays off in any process that
// inherits the variable.
#define SONAME "/dev/null/libmemtrace.so"

static char entry[] = VARIABLE "=" SONAME;

// Not setenv, which frees the list that another thread's getenv may be reading.
static bool put_first(void) {
  char **before = environ;
  size_t count = 0;
  while (before && before[count]) {
    count++;
  }
  char **after = calloc(count + 2, sizeof *after);
  if (!after) {
    return false;
  }
  after[0] = entry;
  for (size_t at = 0; at < count; at++) {
    after[at + 1] = before[at];
  }
  __atomic_store_n(&environ, after, __ATOMIC_RELEASE);
  return true;
}

enum injection environment_inject(void) {
  const char *tool = getenv(VARIABLE);
  bool taken = (tool && tool[0] && strcmp(tool, SONAME) != 0) ||
               dlsym(RTLD_DEFAULT, "InitializeInjectionNvtx2Preinject");
  bool injected = !taken && dlopen(SONAME, RTLD_LAZY | RTLD_NOLOAD) && put_first();
  dlerror();
  return injected ? INJECTED : taken ? INJECTION_TAKEN : INJECTION_FAILED;
}

static int spawn_without_entry(pid_t *child, const char *program,
                               const posix_spawn_file_actions_t *actions,
                               const posix_spawnattr_t *attributes, char *const arguments[],
                               char *const environment[]) {
  bool has_entry = environment && environment[0] == entry;
  return posix_spawn(child, program, actions, attributes, arguments, environment + has_entry);
}

static void patch_spawn(struct import import, void *library) {
  if (strcmp(import.name, "posix_spawn") == 0) {
    object_write(library, import.slot, *import.slot, (uintptr_t)spawn_without_entry);
  }
}

static int patch_if_jdk(struct dl_phdr_info *info, size_t size, void *context) {
  (void)size;
  (void)context;
  if (strcmp(file_name(info->dlpi_name), "libjava.so") == 0) {
    struct object library = object_from(info);
    object_each_import(&library, patch_spawn, &library);
  }
  return 0;
}

void environment_hide_from_children(void) { dl_iterate_phdr(patch_if_jdk, NULL); }
