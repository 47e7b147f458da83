// The native methods of Calls.java.
#include <jni.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#define METHOD(result, name, ...)                                                         \
  JNIEXPORT result Java_io_memtrace_system_natives_Calls_##name(JNIEnv *env, jclass type, \
                                                                __VA_ARGS__)

METHOD(jlong, malloc, jlong bytes) { return (jlong)malloc(bytes); }

METHOD(void, free, jlong address) { free((void *)address); }

METHOD(jlong, mmap, jlong bytes) {
  return (jlong)mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

METHOD(void, munmap, jlong address, jlong bytes) { munmap((void *)address, bytes); }

static void *allocate(void *bytes) { return malloc((size_t)bytes); }

METHOD(jlong, mallocOnOwnThread, jlong bytes) {
  pthread_t thread;
  void *address;
  pthread_create(&thread, NULL, allocate, (void *)bytes);
  pthread_join(thread, &address);
  return (jlong)address;
}
