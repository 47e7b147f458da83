// A runtime asks the driver for all of its functions once, and keeps them in variables.
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "calls.h"
#include "gpu.h"
#include "pages.h"
#include "vendors.h"

enum { MOST_ANSWERS = 256, WORDS = 8192, MOST_BYTES = 64 << 20, PER_THREAD_STREAM = 2 };

struct search {
  uintptr_t lowest;
  uintptr_t highest;
  uint32_t count;
  struct {
    uintptr_t address;
    const struct gpu_function *function;
  } answers[MOST_ANSWERS];
  uintptr_t words[WORDS];
};

static void add_answer(struct search *search, const struct gpu_function *function,
                       uintptr_t address) {
  if (address != 0 && search->count < MOST_ANSWERS) {
    search->answers[search->count].address = address;
    search->answers[search->count++].function = function;
    search->lowest = address < search->lowest ? address : search->lowest;
    search->highest = address > search->highest ? address : search->highest;
  }
}

// Some functions have a form for each of these versions, which begin with the same arguments.
static void ask_driver(struct search *search, const struct gpu_function *function) {
  static const int versions[] = {7000, 11030, NEWEST_VERSION};
  char name[NAME_BYTES] = {0};
  memcpy(name, function->hook.name, strcspn(function->hook.name, "_"));
  for (size_t at = 0; at < sizeof versions / sizeof versions[0]; at++) {
    for (uint64_t flags = 0; flags <= PER_THREAD_STREAM; flags += PER_THREAD_STREAM) {
      uintptr_t address = 0;
      if (ASK(cuda_driver, cuGetProcAddress, name, &address, versions[at], flags) == GPU_SUCCESS) {
        add_answer(search, function, address);
      }
    }
  }
}

// Returns NULL also where one address serves functions that count differently.
static const struct gpu_function *function_for(const struct search *search, uintptr_t address) {
  const struct gpu_function *found = NULL;
  if (address < search->lowest || address > search->highest) {
    return NULL;
  }
  for (uint32_t at = 0; at < search->count; at++) {
    if (search->answers[at].address == address) {
      if (found && found->count != search->answers[at].function->count) {
        gpu_note_unhooked();
        return NULL;
      }
      found = search->answers[at].function;
    }
  }
  return found;
}

// It reads through the kernel, since a library may have protected a page of its variables.
static void search_segment(struct search *search, int memory, uintptr_t start, uintptr_t end,
                           kept_visitor *visit, void *context) {
  for (uintptr_t at = start; at < end; at += sizeof search->words) {
    size_t wanted = end - at < sizeof search->words ? end - at : sizeof search->words;
    ssize_t got = pread(memory, search->words, wanted, (off_t)at);
    for (ssize_t word = 0; word < got / (ssize_t)sizeof(uintptr_t); word++) {
      const struct gpu_function *function = function_for(search, search->words[word]);
      if (function) {
        _Atomic uintptr_t *slot = (_Atomic uintptr_t *)at + word;
        visit((struct import){function->hook.name, slot, IMPORT_VARIABLE}, search->words[word],
              context);
      }
    }
  }
}

void gpu_each_kept_function(const struct library *library, kept_visitor *visit, void *context) {
  const struct object *object = &library->object;
  if (!cuda_driver || object_contains(object, (uintptr_t)cuda_driver->cuCtxGetCurrent)) {
    return;
  }
  struct search *search = pages_map(sizeof *search);
  int memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC);
  if (search && memory >= 0) {
    search->lowest = UINTPTR_MAX;
    for (size_t at = 0; gpu_function_at(at); at++) {
      if (gpu_function_at(at)->api == API_DRIVER) {
        ask_driver(search, gpu_function_at(at));
      }
    }
    for (const Elf64_Phdr *header = object->headers;
         header < object->headers + object->header_count; header++) {
      if (header->p_type == PT_LOAD && header->p_flags & PF_W) {
        uintptr_t start = object->base + header->p_vaddr;
        uintptr_t end = start + (header->p_memsz < MOST_BYTES ? header->p_memsz : MOST_BYTES);
        search_segment(search, memory, (start + 7) & ~(uintptr_t)7, end, visit, context);
      }
    }
  }
  if (memory >= 0) {
    close(memory);
  }
  if (search) {
    pages_unmap(search, sizeof *search);
  }
}
