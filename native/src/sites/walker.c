#include "sites/walker.h"

#include <dlfcn.h>
#include <errno.h>
#include <time.h>
#include <ucontext.h>

#include "java_threads.h"
#include "sites/methods.h"
#include "sites/stacks.h"

struct trace {
  JNIEnv *env;
  // Negative if the walk failed.
  jint count;
  struct frame *frames;
};

// Room for the frames below, and for the maps of registers that the JVM keeps on the stack.
enum { STACK_BYTES = 48 << 10 };

static void (*async_get_call_trace)(struct trace *trace, jint most, void *context);
static _Atomic bool walking;

static void stop(void) { walking = false; }

bool walker_start(JNIEnv *env) {
  void *jvm = jvm_library(env);
  async_get_call_trace = jvm ? dlsym(jvm, "AsyncGetCallTrace") : NULL;
  walking = async_get_call_trace && java_threads_start(env, jvm) && methods_start(env, stop);
  dlerror();
  return walking;
}

bool walker_can_walk(void) { return walking && java_thread_in_native(STACK_BYTES); }

// The JDK calls malloc for each class that it defines, and each is needed somewhere else. Whole,
// those stacks would use up the limit of sites while a large program starts.
static int count_inside_class_loading(const struct frame *frames, int count) {
  for (int at = 0; at < count; at++) {
    if (methods_loads_class(frames[at].method)) {
      return at + 1;
    }
  }
  return count;
}

// It is not inlined, so that only a walk takes room for the frames.
__attribute__((noinline)) uint32_t walker_walk(int most_frames) {
  // The JVM reads it only for a thread that is running Java code.
  static ucontext_t no_registers;
  struct frame frames[MOST_FRAMES];
  struct trace trace = {java_thread_in_native(0), 0, frames};
  int error = errno;
  async_get_call_trace(&trace, most_frames, &no_registers);
  errno = error;
  int count = count_inside_class_loading(frames, trace.count);
  return count > 0 ? stacks_number(frames, count) : 0;
}

static int64_t nanos_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

struct timed_walk walker_timed_walk(int most_frames) {
  int64_t start = nanos_now();
  uint32_t stack = walker_walk(most_frames);
  return (struct timed_walk){stack, nanos_now() - start};
}
