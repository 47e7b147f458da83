#include <errno.h>
#include <string.h>

#include "accounts.h"
#include "blocks.h"
#include "hooks.h"
#include "libraries.h"
#include "thread.h"

// The C++ library's operator new asks for 1 byte in place of 0, and rounds up to its alignment.
// Whatever else an operator adds, such as the rest of a pool's chunk, is really asked for.
static uint64_t without_padding(uint64_t bytes, uint32_t asked_of_new, uint64_t alignment) {
  uint32_t added = (uint32_t)bytes - asked_of_new;
  return added <= bytes && (added < alignment || (added == alignment && added == bytes))
             ? bytes - added
             : bytes;
}

// Counts a request that gave this address, or 0 if it failed.
static struct outcome count_aligned(uintptr_t address, uint64_t bytes, uint64_t alignment,
                                    int library) {
  struct thread thread = thread_get();
  if (thread.new_library != 0) {
    bytes = without_padding(bytes, thread.new_bytes, alignment);
    library = thread.new_library;
    // If an exception follows, on_layered_new does not get to do this.
    thread_set_path(thread.path);
  }
  if (library > 0 && thread.path != PATH_EXCLUDED) {
    holder_t holder = holder_of(SPACE_MALLOC, (uint32_t)library, thread.path);
    if (address != 0) {
      blocks_add(address, bytes, holder);
    } else if (bytes != 0) {
      account_fail(holder, bytes);
    }
  }
  return answer(address);
}

static struct outcome count(uintptr_t address, uint64_t bytes, int library) {
  return count_aligned(address, bytes, 1, library);
}

static uint64_t product(uint64_t count, uint64_t size) {
  uint64_t bytes;
  return __builtin_mul_overflow(count, size, &bytes) ? UINT64_MAX : bytes;
}

__attribute__((flatten)) struct outcome on_allocate(const struct call *call) {
  return count(call_real(call), call->arguments[0], call->binding->library);
}

struct outcome on_memalign(const struct call *call) {
  return count_aligned(call_real(call), call->arguments[1], call->arguments[0],
                       call->binding->library);
}

struct outcome on_calloc(const struct call *call) {
  uint64_t bytes = product(call->arguments[0], call->arguments[1]);
  return count(call_real(call), bytes, call->binding->library);
}

struct outcome on_posix_memalign(const struct call *call) {
  uintptr_t result = call_real(call);
  if ((int)result == 0 || (int)result == ENOMEM) {
    uintptr_t address = (int)result == 0 ? *(uintptr_t *)call->arguments[0] : 0;
    count_aligned(address, call->arguments[2], call->arguments[1], call->binding->library);
  }
  return answer(result);
}

struct outcome on_strdup(const struct call *call) {
  uint64_t bytes = strlen((const char *)call->arguments[0]) + 1;
  return count(call_real(call), bytes, call->binding->library);
}

struct outcome on_strndup(const struct call *call) {
  uint64_t bytes = strnlen((const char *)call->arguments[0], call->arguments[1]) + 1;
  return count(call_real(call), bytes, call->binding->library);
}

// A free of the old size and an allocation of the new. A null result for 0 bytes is a free alone.
static struct outcome reallocate(const struct call *call, uint64_t bytes) {
  struct block old = blocks_take(call->arguments[0]);
  uintptr_t address = call_real(call);
  int library = call->binding->library;
  if (old.address != 0) {
    if (address != 0 || bytes == 0) {
      blocks_free_taken(old);
    } else {
      blocks_put_back(old);
    }
    library = library == LIBRARY_OF_BLOCK ? (int)holder_library(block_holder(old)) : library;
  }
  return library > 0 ? count(address, bytes, library) : answer(address);
}

struct outcome on_realloc(const struct call *call) {
  return reallocate(call, call->arguments[1]);
}

struct outcome on_reallocarray(const struct call *call) {
  return reallocate(call, product(call->arguments[1], call->arguments[2]));
}

// It counts nothing itself, so it is right whatever this operator does, and however it ends.
struct outcome on_layered_new(const struct call *call) {
  struct thread thread = thread_get();
  if (thread.new_library != 0) {
    return pass_on(call);
  }
  thread_set((struct thread){.path = thread.path,
                             .new_library = (uint32_t)call->binding->library,
                             .new_bytes = (uint32_t)call->arguments[0]});
  uintptr_t address = call_real(call);
  struct thread afterwards = thread_get();
  if (afterwards.new_library != 0) {
    thread_set(thread);
  }
  return answer(address);
}

__attribute__((flatten)) struct outcome on_free(const struct call *call) {
  blocks_free(call->arguments[0]);
  return pass_on(call);
}
