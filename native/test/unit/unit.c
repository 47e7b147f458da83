#include "unit.h"

#include "collect.h"
#include "lock.h"
#include "thread.h"

bool out_of_pages;
_Atomic int64_t own_bytes;
_Thread_local struct timed_walk next_walk;

bool walker_can_walk(void) { return true; }

struct timed_walk walker_timed_walk(__attribute__((unused)) int most_frames) {
  return next_walk;
}

// The linker's --wrap puts these between the tables and pages.c.
void *real_map(size_t bytes) __asm__("__real_pages_map");
void real_unmap(void *pages, size_t bytes) __asm__("__real_pages_unmap");
void *counted_map(size_t bytes) __asm__("__wrap_pages_map");
void counted_unmap(void *pages, size_t bytes) __asm__("__wrap_pages_unmap");

void *counted_map(size_t bytes) {
  if (out_of_pages) {
    return NULL;
  }
  own_bytes += (int64_t)bytes;
  return real_map(bytes);
}

void counted_unmap(void *pages, size_t bytes) {
  own_bytes -= (int64_t)bytes;
  real_unmap(pages, bytes);
}

struct change collected(holder_t holder) {
  uint32_t count = collect_changes();
  for (struct change *change = changes; change < changes + count; change++) {
    if (holder_of(change->space, change->library, change->path) == holder) {
      return *change;
    }
  }
  return (struct change){0};
}

void run_test(void (*test)(void)) {
  locks_start();
  EXPECT(threads_start());
  test();
}
