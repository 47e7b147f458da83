/* The native methods of GpuLibrary.java. Every function is called with nine words. */
#include <dlfcn.h>
#include <errno.h>
#include <jni.h>
#include <pthread.h>

#define METHOD(result, name, ...) \
  JNIEXPORT result Java_io_memtrace_system_cuda_checks_GpuLibrary_##name(JNIEnv *env, jclass type, ##__VA_ARGS__)

typedef struct { int (*function)(long, ...); jlong words[9]; int status, error; } Call;

static __thread int last_errno;

METHOD(jlong, open, jobject name, jboolean global) {
  return (jlong)dlopen((*env)->GetDirectBufferAddress(env, name), RTLD_LAZY | (global ? RTLD_GLOBAL : 0));
}

METHOD(jlong, find, jlong library, jobject name) {
  return (jlong)dlsym((void *)library, (*env)->GetDirectBufferAddress(env, name));
}

METHOD(jlong, address, jobject buffer) { return (jlong)(*env)->GetDirectBufferAddress(env, buffer); }

static void *make(void *given) {
  Call *call = given;
  jlong *w = call->words;
  errno = EDOM;
  call->status = call->function(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8]);
  call->error = errno;
  return NULL;
}

METHOD(jint, invoke, jlong function, jlongArray words, jboolean on_own_thread) {
  Call call = {(void *)function, .status = -1};
  pthread_t thread;
  (*env)->GetLongArrayRegion(env, words, 0, 9, call.words);
  if (!on_own_thread) make(&call);
  else if (!pthread_create(&thread, NULL, make, &call)) pthread_join(thread, NULL);
  last_errno = call.error;
  return call.status;
}

METHOD(jboolean, keptErrno) { return last_errno == EDOM; }
