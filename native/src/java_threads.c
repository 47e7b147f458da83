#include "java_threads.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>

#include "pages.h"

enum {
  // As many as musl has. The JVM makes its key among the first.
  KEYS = 128,
  // A Java thread's record holds its JNIEnv, and is smaller than this.
  MOST_RECORD_BYTES = 4096,
  // HotSpot's _thread_in_native.
  IN_NATIVE = 4,
  // The JVM's red, yellow and reserved zones.
  GUARD_PAGES = 4,
};

static JavaVM *vm;
// The JVM's own, which attachment.c may replace later.
static jint(JNICALL *get_env)(JavaVM *vm, void **env, jint version);
static bool started;
static pthread_key_t record_key;
static uintptr_t state_offset;
static uintptr_t last_frame_offset;
static uintptr_t stack_top_offset;
static uintptr_t stack_size_offset;
static size_t guard_bytes;

static uintptr_t word_at(uintptr_t address) { return *(const uintptr_t *)address; }

static uintptr_t exported(void *jvm, const char *name) {
  const uintptr_t *variable = dlsym(jvm, name);
  return variable ? *variable : 0;
}

// HotSpot lists its classes' fields for debuggers. Returns 0 if this one is not listed.
static uintptr_t offset_in_thread(void *jvm, const char *field) {
  uintptr_t stride = exported(jvm, "gHotSpotVMStructEntryArrayStride");
  uintptr_t type_at = exported(jvm, "gHotSpotVMStructEntryTypeNameOffset");
  uintptr_t field_at = exported(jvm, "gHotSpotVMStructEntryFieldNameOffset");
  uintptr_t offset_at = exported(jvm, "gHotSpotVMStructEntryOffsetOffset");
  for (uintptr_t entry = exported(jvm, "gHotSpotVMStructs"); entry && stride; entry += stride) {
    const char *type = (const char *)word_at(entry + type_at);
    if (!type) {
      break;
    }
    if ((strcmp(type, "JavaThread") == 0 || strcmp(type, "Thread") == 0) &&
        strcmp((const char *)word_at(entry + field_at), field) == 0) {
      return word_at(entry + offset_at);
    }
  }
  return 0;
}

void *jvm_library(JNIEnv *env) {
  Dl_info file;
  return dladdr((void *)(*env)->GetVersion, &file) && file.dli_fname
             ? dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
             : NULL;
}

static bool find_records(JNIEnv *env, void *jvm) {
  state_offset = offset_in_thread(jvm, "_thread_state");
  // The anchor begins with the stack pointer of the last Java frame.
  last_frame_offset = offset_in_thread(jvm, "_anchor");
  stack_top_offset = offset_in_thread(jvm, "_stack_base");
  stack_size_offset = offset_in_thread(jvm, "_stack_size");
  guard_bytes = GUARD_PAGES * page_size();
  if (!state_offset || !last_frame_offset || !stack_top_offset || !stack_size_offset ||
      (*env)->GetJavaVM(env, &vm) != JNI_OK) {
    return false;
  }
  get_env = (*vm)->GetEnv;
  for (record_key = 0; record_key < KEYS; record_key++) {
    uintptr_t record = (uintptr_t)pthread_getspecific(record_key);
    if ((uintptr_t)env - record < MOST_RECORD_BYTES && java_thread_in_native(0)) {
      return true;
    }
  }
  return false;
}

bool java_threads_start(JNIEnv *env, void *jvm) {
  started = started || (jvm && find_records(env, jvm));
  return started;
}

bool java_thread_is_known(void) { return pthread_getspecific(record_key) != NULL; }

bool java_thread_is_outside_java(void) {
  uintptr_t record = (uintptr_t)pthread_getspecific(record_key);
  return record != 0 && *(const volatile int *)(record + state_offset) == IN_NATIVE &&
         word_at(record + last_frame_offset) == 0;
}

JNIEnv *java_thread_in_native(size_t stack_bytes) {
  uintptr_t record = (uintptr_t)pthread_getspecific(record_key);
  JNIEnv *env = NULL;
  if (record == 0 || get_env(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK ||
      *(const volatile int *)(record + state_offset) != IN_NATIVE) {
    return NULL;
  }
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  uintptr_t top = word_at(record + stack_top_offset);
  uintptr_t size = word_at(record + stack_size_offset);
  return here < top && top - here + stack_bytes + guard_bytes < size ? env : NULL;
}
