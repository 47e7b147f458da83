// The native methods of Loops.java, which describes them.
#include <dirent.h>
#include <jni.h>
#include <malloc.h>
#include <sched.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>

#define METHOD(result, name, ...)                                                        \
  extern "C" JNIEXPORT result JNICALL Java_io_memtrace_benchmarks_programs_Loops_##name( \
      JNIEnv *, jclass, ##__VA_ARGS__)

namespace {

constexpr int LIVE_BLOCKS = 1000;
constexpr int PAIRS_BETWEEN_CLOCKS = 5000;

// The held blocks are chained through their first words, so the chain takes no memory of its own.
void *held;

int64_t nanos(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t thread_nanos() { return nanos(CLOCK_THREAD_CPUTIME_ID); }

uint32_t next(uint64_t &random) {
  random = random * 6364136223846793005U + 1442695040888963407U;
  return random >> 32;
}

size_t next_size(uint64_t &random) { return 16 + next(random) % 256; }

template <void *allocate(size_t), void release(void *)>
double churn(int64_t duration) {
  uint64_t random = 1;
  void *blocks[LIVE_BLOCKS];
  for (void *&block : blocks) {
    block = allocate(next_size(random));
  }
  int64_t start = thread_nanos();
  int64_t spent = 0;
  int64_t pairs = 0;
  for (; spent < duration; spent = thread_nanos() - start) {
    for (int i = 0; i < PAIRS_BETWEEN_CLOCKS; i++, pairs++) {
      void *&block = blocks[next(random) % LIVE_BLOCKS];
      release(block);
      block = allocate(next_size(random));
    }
  }
  for (void *block : blocks) {
    release(block);
  }
  return static_cast<double>(spent) / pairs;
}

}  // namespace

METHOD(jdouble, mallocAndFree, jlong duration) { return churn<malloc, free>(duration); }

METHOD(jdouble, newAndDelete, jlong duration) {
  return churn < operator new, operator delete>(duration);
}

METHOD(void, hold, jint blocks) {
  uint64_t random = 1;
  for (int i = 0; i < blocks; i++) {
    void **block = static_cast<void **>(malloc(next_size(random)));
    *block = held;
    held = block;
  }
}

METHOD(void, release) {
  while (held) {
    void *block = held;
    held = *static_cast<void **>(block);
    free(block);
  }
  malloc_trim(0);
}

METHOD(jboolean, confine, jint core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  DIR *threads = opendir("/proc/self/task");
  while (dirent *thread = readdir(threads)) {
    sched_setaffinity(atoi(thread->d_name), sizeof cores, &cores);
  }
  closedir(threads);
  return sched_getcpu() == core;
}

METHOD(jlong, threadNanos) { return thread_nanos(); }

METHOD(jlong, processNanos) { return nanos(CLOCK_PROCESS_CPUTIME_ID); }
