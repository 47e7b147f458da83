#include "driver.h"

#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *jvm;
uint32_t expected_faults;
bool with_files = true;

static void *tracker;
static void *jvm_dlsym;
// The one Java array that there is at a time.
static int64_t array[1 << LIBRARY_BITS];

static jobject new_buffer(JNIEnv *env, void *address, jlong bytes) { return address; }

static jarray new_array(JNIEnv *env, jsize length) { return memset(array, 0, sizeof array); }

static void set_bytes(JNIEnv *env, jarray target, jsize start, jsize length, const jbyte *from) {
  memcpy(target, from, length);
}

static void set_longs(JNIEnv *env, jarray target, jsize start, jsize length, const jlong *from) {
  memcpy(target, from, length * sizeof *from);
}

static const struct JNINativeInterface_ interface = {
    .NewDirectByteBuffer = new_buffer,
    .NewByteArray = new_array,
    .NewLongArray = new_array,
    .SetByteArrayRegion = set_bytes,
    .SetLongArrayRegion = set_longs,
};

void *tracker_method(const char *method) {
  char name[128];
  snprintf(name, sizeof name, "Java_io_memtrace_agent_natives_NativeTracker_%s", method);
  return dlsym(tracker, name);
}

word call_tracker(const char *method, word argument) {
  JNIEnv env = &interface;
  return APPLY(tracker_method(method), &env, NULL, argument);
}

void *load_with(const char *name, int flags) {
  char path[128];
  snprintf(path, sizeof path, "./%s", name);
  void *library = dlopen(path, flags);
  if (!library) {
    fail(__FILE__, __LINE__, dlerror(), 1, 0);
  }
  return library;
}

void *load(const char *name) { return load_with(name, RTLD_LAZY); }

void start(void) {
  tracker = load("libmemtrace.so");
  EXPECT((jboolean)TRACKER(start, with_files));
}

void *start_with(const char *name) {
  start();
  return load(name);
}

void *look_up(void *library, const char *name) {
  void *address = (void *)APPLY(jvm_dlsym, library, name);
  EXPECT(address);
  return address;
}

static bool is_named(int64_t id, const char *library) {
  return !library || strcmp(library, (const char *)TRACKER(libraryName, (int)id)) == 0;
}

struct change total_on_path(enum space space, const char *library, int path) {
  struct change sum = {0};
  const struct change *change = (const struct change *)TRACKER(changes, 0);
  for (jint left = (jint)TRACKER(collect, 0); left > 0; left--, change++) {
    if (change->space == space && is_named(change->library, library) &&
        (path < 0 || change->path == path)) {
      for (int figure = 0; figure < FIGURES; figure++) {
        sum.figures[figure] += change->figures[figure];
      }
      sum.failures += change->failures;
      sum.last_failed_bytes += change->last_failed_bytes;
    }
  }
  return sum;
}

struct change total(enum space space, const char *library) {
  return total_on_path(space, library, -1);
}

int64_t live(const char *library) { return total(SPACE_MALLOC, library).figures[LIVE_BYTES]; }

int64_t mapped(const char *library) { return total(SPACE_MMAP, library).figures[LIVE_BYTES]; }

int64_t resident(const char *library) {
  int id = 1;
  while (!is_named(id, library)) {
    id++;
  }
  return ((const int64_t *)TRACKER(residentBytes, 0))[id];
}

word page_bytes(void) { return (word)getpagesize(); }

word map_pages(void *library, word pages) {
  return CALL(library, mmap, 0, pages * page_bytes(), PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

bool has_preloaded_allocator(void) { return getenv("LD_PRELOAD") != NULL; }

void skip_on_musl(const char *reason) {
#ifndef __GLIBC__
  skip(reason);
#endif
}

void run_test(void (*test)(void)) {
  jvm = load("libjvm.so");
  jvm_dlsym = dlsym(jvm, "call_dlsym");
  test();
  APPLY(jvm_dlsym, RTLD_DEFAULT, "getpid");
  TRACKER(checkPatches, 0);
  EXPECT_EQUAL(expected_faults, (jint)(TRACKER(faults, SPACE_MALLOC) | TRACKER(faults, SPACE_MMAP) |
                                       TRACKER(faults, SPACE_FILE)));
}
