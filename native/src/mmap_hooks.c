#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "accounts.h"
#include "gpu/gpu.h"
#include "hooks.h"
#include "libraries.h"
#include "mappings.h"
#include "pages.h"
#include "thread.h"

// MREMAP_DONTUNMAP, which older headers lack.
enum { REMAP_KEEPING_OLD = 4 };

bool counts_file_mappings;

static uintptr_t end_of(uintptr_t start, uint64_t bytes) {
  return start + ((bytes + page_size() - 1) & ~(page_size() - 1));
}

// Lists new pages, unless the holder is 0. Only a fixed mapping can replace pages that are live.
static void replace(uintptr_t start, uint64_t bytes, holder_t holder, bool fixed) {
  uint32_t spaces = mappings_remove(start, end_of(start, bytes), thread_freeing_path());
  for (enum space space = 0; space < SPACES && !fixed; space++) {
    if (spaces >> space & 1) {
      fault_missed_free(space);
    }
  }
  if (holder != 0) {
    mappings_add(start, end_of(start, bytes), holder);
  }
}

static holder_t holder_for(enum space space, int library) {
  uint32_t path = thread_get().path;
  return library > 0 && path != PATH_EXCLUDED ? holder_of(space, (uint32_t)library, path) : 0;
}

// The agent's Java side counts what FileChannel maps. A device's mapping, such as a GPU's, is no
// file's. The system call is made directly, since C libraries differ in the name of their fstat.
static bool is_counted_file(int descriptor, int library) {
  if (!counts_file_mappings || library <= 0 || strcmp(library_name(library), "libnio.so") == 0) {
    return false;
  }
  int error = errno;
  struct stat file;
  bool known = syscall(SYS_fstat, descriptor, &file) == 0;
  errno = error;
  return known && (S_ISREG(file.st_mode) || S_ISBLK(file.st_mode));
}

// A request for huge pages is left out: libraries make it to learn whether there are any.
static void count_failure(holder_t holder, uint64_t bytes, bool probe) {
  if (holder != 0 && errno == ENOMEM && !probe) {
    account_fail(holder, bytes);
  }
}

struct outcome on_mmap(const struct call *call) {
  uint64_t bytes = call->arguments[1];
  int flags = (int)call->arguments[3];
  int library = gpu_is_on && gpu_thread_is_allocating() ? LIBRARY_NONE : call->binding->library;
  holder_t holder = 0;
  if (flags & MAP_ANONYMOUS) {
    holder = holder_for(SPACE_MMAP, library);
  } else if (is_counted_file((int)call->arguments[4], library)) {
    holder = holder_for(SPACE_FILE, library);
  }
  uintptr_t start = call_real(call);
  if ((void *)start == MAP_FAILED) {
    count_failure(holder, bytes, flags & MAP_HUGETLB);
  } else if (mappings_lock()) {
    replace(start, bytes, holder, flags & MAP_FIXED);
    mappings_unlock();
  }
  return answer(start);
}

// The lock is held across the call, since only its result tells which addresses it gave up.
struct outcome on_mremap(const struct call *call) {
  uintptr_t old = call->arguments[0];
  uint64_t bytes = call->arguments[2];
  int flags = (int)call->arguments[3];
  if (!mappings_lock()) {
    return pass_on(call);
  }
  struct mapping listed = mappings_below(old + 1);
  holder_t holder =
      listed.end > old ? holder_for(holder_space(listed.holder), (int)holder_library(listed.holder))
                       : 0;
  uintptr_t start = call_real(call);
  if ((void *)start == MAP_FAILED) {
    count_failure(holder, bytes, !(flags & MREMAP_MAYMOVE));
  } else {
    if (!(flags & REMAP_KEEPING_OLD)) {
      mappings_remove(old, end_of(old, call->arguments[1]), thread_freeing_path());
    }
    replace(start, bytes, holder, flags & MREMAP_FIXED);
  }
  mappings_unlock();
  return answer(start);
}

// The pages are unlisted first, since another thread may get them straight after the real call.
struct outcome on_munmap(const struct call *call) {
  uintptr_t start = call->arguments[0];
  bool none = mappings_live_bytes(SPACE_MMAP) == 0 && mappings_live_bytes(SPACE_FILE) == 0;
  if (start % page_size() != 0 || none || !mappings_lock()) {
    return pass_on(call);
  }
  uint32_t spaces =
      mappings_remove(start, end_of(start, call->arguments[1]), thread_freeing_path());
  mappings_unlock();
  uintptr_t result = call_real(call);
  for (enum space space = 0; space < SPACES && (int)result != 0; space++) {
    if (spaces >> space & 1) {
      fault_lost_call(space, FAULT_TABLE_FULL);
    }
  }
  return answer(result);
}
