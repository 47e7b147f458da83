#include "delivery/critical.h"

#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

enum { NAP_MICROS = 200, MOST_NAPS = 2500 };

// The JVM's own functions. A later JDK's table is longer than the one in our jni.h.
static jniNativeInterface *real;
static pthread_key_t depth_key;
static void (*left)(void);
static _Atomic int threads_inside;
static _Atomic int naps;

static uintptr_t depth(void) { return (uintptr_t)pthread_getspecific(depth_key); }

bool is_in_critical_region(void) { return depth() > 0; }

bool await_no_critical_region(void) {
  for (; threads_inside > 0; naps++) {
    if (naps >= MOST_NAPS) {
      return false;
    }
    usleep(NAP_MICROS);
  }
  return true;
}

static void enter(const void *contents) {
  uintptr_t regions = depth();
  if (contents) {
    pthread_setspecific(depth_key, (void *)(regions + 1));
    threads_inside += regions == 0;
  }
}

// A region that began before a late start was never counted.
static void leave(void) {
  uintptr_t regions = depth();
  if (regions > 0) {
    pthread_setspecific(depth_key, (void *)(regions - 1));
  }
  if (regions == 1) {
    threads_inside--;
    left();
  }
}

static void *JNICALL get_array(JNIEnv *env, jarray array, jboolean *is_copy) {
  void *elements = real->GetPrimitiveArrayCritical(env, array, is_copy);
  enter(elements);
  return elements;
}

// HotSpot ends the region in every mode, JNI_COMMIT too.
static void JNICALL release_array(JNIEnv *env, jarray array, void *elements, jint mode) {
  real->ReleasePrimitiveArrayCritical(env, array, elements, mode);
  leave();
}

static const jchar *JNICALL get_string(JNIEnv *env, jstring string, jboolean *is_copy) {
  const jchar *characters = real->GetStringCritical(env, string, is_copy);
  enter(characters);
  return characters;
}

static void JNICALL release_string(JNIEnv *env, jstring string, const jchar *characters) {
  real->ReleaseStringCritical(env, string, characters);
  leave();
}

bool critical_start(jvmtiEnv *jvmti, void (*on_leaving)(void)) {
  left = on_leaving;
  jniNativeInterface *table = NULL;
  if (pthread_key_create(&depth_key, NULL) != 0 ||
      (*jvmti)->GetJNIFunctionTable(jvmti, &real) != JVMTI_ERROR_NONE ||
      (*jvmti)->GetJNIFunctionTable(jvmti, &table) != JVMTI_ERROR_NONE) {
    return false;
  }
  table->GetPrimitiveArrayCritical = get_array;
  table->ReleasePrimitiveArrayCritical = release_array;
  table->GetStringCritical = get_string;
  table->ReleaseStringCritical = release_string;
  bool replaced = (*jvmti)->SetJNIFunctionTable(jvmti, table) == JVMTI_ERROR_NONE;
  (*jvmti)->Deallocate(jvmti, (unsigned char *)table);
  return replaced;
}
