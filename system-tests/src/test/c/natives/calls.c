// The native methods of Calls.java.
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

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

typedef void *(*volatile allocator)(size_t bytes);

static allocator own_malloc = malloc;

// Each copy of this library registers itself as it loads, so that nothing needs to be looked up.
__attribute__((constructor)) static void register_self(void) {
  char address[32];
  snprintf(address, sizeof address, "%p", (void *)&own_malloc);
  setenv("LAST_PLUGIN", address, 1);
}

METHOD(jlong, mallocInPlugin, jstring path, jlong bytes) {
  dlopen((*env)->GetStringUTFChars(env, path, NULL), RTLD_NOW);
  allocator *plugins_malloc = (allocator *)strtoull(getenv("LAST_PLUGIN"), NULL, 16);
  // Both copies have one name, and so get one hook.
  for (int naps = 0; naps < 2000 && *plugins_malloc != own_malloc; naps++) {
    usleep(10000);
  }
  return (jlong)(*plugins_malloc)(bytes);
}
