// The native methods of Hazards.java, which call NVTX and CUDA where calling Java is delicate.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <jni.h>
#include <nvtx3/nvToolsExt.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../simulated.h"

#define METHOD(result, name, ...)                                                        \
  JNIEXPORT result Java_io_memtrace_system_nvtx_Hazards_##name(JNIEnv *env, jclass type, \
                                                               ##__VA_ARGS__)

static JavaVM *vm;
static jclass hazards;
static jmethodID called_back;
static Context *context;

METHOD(void, start) {
  (*env)->GetJavaVM(env, &vm);
  hazards = (*env)->NewGlobalRef(env, type);
  called_back = (*env)->GetStaticMethodID(env, type, "calledBack", "()V");
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
}

// A range that holds device memory for a moment. Returns its level.
static int work(const char *name, size_t bytes) {
  void *address = NULL;
  cuCtxSetCurrent(context);
  nvtxRangePushA(name);
  cuMemAlloc_v2(&address, bytes);
  cuMemFree_v2(address);
  return nvtxRangePop();
}

static void *on_thread(void *(*run)(void *), size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_t thread;
  void *result = NULL;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_create(&thread, &attributes, run, NULL);
  pthread_join(thread, &result);
  return result;
}

METHOD(void, throwAndWork, jthrowable thrown) {
  (*env)->Throw(env, thrown);
  work("pending", 1001);
}

METHOD(jint, inCriticalRegions, jbyteArray array, jstring string, jint times) {
  void *elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  nvtxRangePushA("critical");
  const jchar *characters = (*env)->GetStringCritical(env, string, NULL);
  work("inner", 2003);
  (*env)->ReleaseStringCritical(env, string, characters);
  for (int time = 0; time < times; time++) {
    nvtxRangePushA("short");
    nvtxRangePop();
  }
  int level = nvtxRangePop();
  (*env)->ReleasePrimitiveArrayCritical(env, array, elements, 0);
  return level;
}

static void *overtake(void *unused) {
  void *env = NULL;
  (*vm)->AttachCurrentThread(vm, &env, NULL);
  work("overtaking", 7);
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

METHOD(void, overtakenInCriticalRegion, jbyteArray array) {
  void *elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  work("overtaken", 11);
  on_thread(overtake, 1 << 20);
  (*env)->ReleasePrimitiveArrayCritical(env, array, elements, 0);
}

static void *fill_the_heap(void *unused) {
  for (int time = 0; time < 100000; time++) {
    work("awaited", 13);
  }
  return NULL;
}

METHOD(void, awaitWorkerInCriticalRegion, jbyteArray array) {
  void *elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  on_thread(fill_the_heap, 1 << 20);
  (*env)->ReleasePrimitiveArrayCritical(env, array, elements, 0);
}

static void *work_often(void *unused) {
  bool keeps_errno = true;
  for (int time = 0; time < 1000; time++) {
    errno = EDOM;
    nvtxRangePushA("native thread");
    keeps_errno &= errno == EDOM;
    work("step", 3001);
    nvtxRangePop();
  }
  return (void *)keeps_errno;
}

METHOD(jboolean, onNativeThreads, jint count) {
  pthread_t threads[count];
  bool keeps_errno = true;
  for (int at = 0; at < count; at++) {
    pthread_create(&threads[at], NULL, work_often, NULL);
  }
  for (int at = 0; at < count; at++) {
    void *result = NULL;
    pthread_join(threads[at], &result);
    keeps_errno &= result != NULL;
  }
  return keeps_errno;
}

// As libraries do: it attaches only a thread that is not attached, and detaches only that.
static void *call_back_twice(void *unused) {
  nvtxRangePushA("around callbacks");
  for (int time = 0; time < 2; time++) {
    JNIEnv *env = NULL;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) == JNI_EDETACHED) {
      (*vm)->AttachCurrentThread(vm, (void **)&env, &(JavaVMAttachArgs){JNI_VERSION_1_8, "theirs"});
      (*env)->CallStaticVoidMethod(env, hazards, called_back);
      (*env)->ExceptionCheck(env);
      (*vm)->DetachCurrentThread(vm);
    }
    work("between", 4001);
  }
  return (void *)(intptr_t)nvtxRangePop();
}

METHOD(jint, attachAndDetach) { return (jint)(intptr_t)on_thread(call_back_twice, 1 << 20); }

static void *work_inside_another(void *unused) {
  nvtxRangePushA("small stack");
  intptr_t level = work("inside", 5003);
  nvtxRangePop();
  return (void *)level;
}

METHOD(jint, onSmallStack) { return (jint)(intptr_t)on_thread(work_inside_another, 64 << 10); }

// The library uses that memory again afterwards.
METHOD(jint, onGivenStack) {
  size_t bytes = 1 << 20;
  char *stack = aligned_alloc(getpagesize(), bytes);
  pthread_attr_t attributes;
  pthread_t thread;
  void *level = NULL;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, bytes);
  pthread_create(&thread, &attributes, work_inside_another, NULL);
  pthread_join(thread, &level);
  explicit_bzero(stack, bytes);
  free(stack);
  return (jint)(intptr_t)level;
}

METHOD(jint, inForkedChild) {
  pid_t child = fork();
  if (child == 0) {
    work("child", 6007);
    _exit(42);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WEXITSTATUS(status);
}

METHOD(void, loadPlugin, jstring file) {
  dlopen((*env)->GetStringUTFChars(env, file, NULL), RTLD_NOW);
}

// For FFM.
JNIEXPORT long hazards_work(long bytes) { return work("downcall", bytes); }

static pthread_t worker;
static atomic_int rounds;
static atomic_bool stopping;

static void *work_until_stopped(void *unused) {
  for (; !stopping; rounds++) {
    nvtxRangePushA("until the end");
    nvtxRangePop();
  }
  return NULL;
}

// As a static thread pool's destructor does.
static void stop_worker(void) {
  work("at exit", 7001);
  stopping = true;
  pthread_join(worker, NULL);
  write(STDOUT_FILENO, "worker joined\n", 14);
}

METHOD(void, workUntilExit) {
  pthread_create(&worker, NULL, work_until_stopped, NULL);
  atexit(stop_worker);
  while (rounds == 0) {
    sched_yield();
  }
}
