// The native methods of Calls.java.
#define _GNU_SOURCE
#include <alloca.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <jni.h>
#include <pthread.h>
#include <signal.h>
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

METHOD(jlong, mmapFile, jstring path, jlong bytes) {
  int file = open((*env)->GetStringUTFChars(env, path, NULL), O_RDONLY);
  return (jlong)mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, file, 0);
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

METHOD(jlong, mallocNearEndOfStack, jlong bytes, jlong stack_left) {
  pthread_attr_t attributes;
  char *end;
  size_t size;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, (void **)&end, &size);
  *(volatile char *)alloca((char *)&size - end - 4 * getpagesize() - stack_left) = 1;
  return (jlong)malloc(bytes);
}

static size_t handlers_bytes;

static void map_in_handler(int signal) {
  mmap(NULL, handlers_bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

METHOD(void, mmapInSignalHandler, jlong bytes) {
  static char stack[1 << 16];
  handlers_bytes = bytes;
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = map_in_handler, .sa_flags = SA_ONSTACK},
            NULL);
  raise(SIGUSR1);
}

struct visit {
  JavaVM *vm;
  jobject task;
  size_t bytes;
};

static void *visit_jvm(void *argument) {
  struct visit *visit = argument;
  JNIEnv *env;
  allocate((void *)visit->bytes);
  (*visit->vm)->AttachCurrentThread(visit->vm, (void **)&env, NULL);
  allocate((void *)visit->bytes);
  jmethodID run = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, visit->task), "run", "()V");
  (*env)->CallVoidMethod(env, visit->task, run);
  (*visit->vm)->DetachCurrentThread(visit->vm);
  return allocate((void *)visit->bytes);
}

METHOD(void, runOnAttachedThread, jobject task, jlong bytes) {
  struct visit visit = {NULL, (*env)->NewGlobalRef(env, task), bytes};
  (*env)->GetJavaVM(env, &visit.vm);
  pthread_t thread;
  pthread_create(&thread, NULL, visit_jvm, &visit);
  pthread_join(thread, NULL);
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
