#include "sites/methods.h"

#include <jvmti.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// JVMTI can tell a method's class, but asking it about one that is being unloaded crashes JDKs
// before 17.0.14 and 21.0.6. So each class is noted as it loads, once for each region that its ids
// lie in. Those are addresses, and mostly neighbours.
struct class_note {
  struct class_note *older;
  jweak type;
  uintptr_t region;
};

enum { REGION_BITS = 8, LIST_BITS = 12, MOST_LOADING_METHODS = 16 };

static jvmtiEnv *jvmti;
static void (*on_end)(void);
// By region. Any thread adds at the start of a list. The rest belongs to the thread that names.
static struct class_note *_Atomic lists[1 << LIST_BITS];
static _Atomic int64_t note_count;

// ClassLoader's loadClass and defineClass methods. They are set before the first walk.
static jmethodID loading_methods[MOST_LOADING_METHODS];
static int loading_count;

static uintptr_t region_of(jmethodID method) { return (uintptr_t)method >> REGION_BITS; }

static struct class_note *_Atomic *list_of(uintptr_t region) {
  return &lists[region * 0x9E3779B97F4A7C15U >> (64 - LIST_BITS)];
}

static int compare_regions(const void *one, const void *other) {
  uintptr_t first = region_of(*(const jmethodID *)one);
  uintptr_t second = region_of(*(const jmethodID *)other);
  return (first > second) - (first < second);
}

static void add_note(JNIEnv *env, jclass type, uintptr_t region) {
  struct class_note *note = malloc(sizeof *note);
  if (note) {
    *note = (struct class_note){NULL, (*env)->NewWeakGlobalRef(env, type), region};
    while (!atomic_compare_exchange_weak(list_of(region), &note->older, note)) {
    }
    note_count++;
  }
}

// Asking for a class's methods makes their ids. It fails for a class that is not linked yet.
static void note_class(JNIEnv *env, jclass type) {
  jint count = 0;
  jmethodID *methods = NULL;
  if ((*jvmti)->GetClassMethods(jvmti, type, &count, &methods) != JVMTI_ERROR_NONE || !methods) {
    return;
  }
  qsort(methods, count, sizeof(jmethodID), compare_regions);
  for (jint at = 0; at < count; at++) {
    if (at == 0 || region_of(methods[at]) != region_of(methods[at - 1])) {
      add_note(env, type, region_of(methods[at]));
    }
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)methods);
}

static void find_loading_methods(JNIEnv *env) {
  jclass loader = (*env)->FindClass(env, "java/lang/ClassLoader");
  jint count = 0;
  jmethodID *methods = NULL;
  if ((*jvmti)->GetClassMethods(jvmti, loader, &count, &methods) != JVMTI_ERROR_NONE) {
    return;
  }
  for (jint at = 0; at < count && loading_count < MOST_LOADING_METHODS; at++) {
    char *name = NULL;
    if ((*jvmti)->GetMethodName(jvmti, methods[at], &name, NULL, NULL) == JVMTI_ERROR_NONE) {
      if (strcmp(name, "loadClass") == 0 || strstr(name, "defineClass") == name) {
        loading_methods[loading_count++] = methods[at];
      }
      (*jvmti)->Deallocate(jvmti, (unsigned char *)name);
    }
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)methods);
}

bool methods_loads_class(jmethodID method) {
  bool found = false;
  for (int at = 0; at < loading_count; at++) {
    found |= loading_methods[at] == method;
  }
  return found;
}

#define UNUSED __attribute__((unused))

// AsyncGetCallTrace refuses to walk unless somebody listens to this event.
static void JNICALL on_class_load(UNUSED jvmtiEnv *tool, UNUSED JNIEnv *env, UNUSED jthread thread,
                                  UNUSED jclass type) {}

static void JNICALL on_class_prepare(UNUSED jvmtiEnv *tool, JNIEnv *env, UNUSED jthread thread,
                                     jclass type) {
  note_class(env, type);
}

static void JNICALL on_vm_death(UNUSED jvmtiEnv *tool, UNUSED JNIEnv *env) { on_end(); }

static bool listen_to(jvmtiEvent event) {
  return (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, event, NULL) == JVMTI_ERROR_NONE;
}

bool methods_start(JNIEnv *env, void (*at_end)(void)) {
  on_end = at_end;
  JavaVM *vm = NULL;
  jvmtiCapabilities lines = {.can_get_line_numbers = 1};
  jvmtiEventCallbacks callbacks = {
      .ClassLoad = on_class_load, .ClassPrepare = on_class_prepare, .VMDeath = on_vm_death};
  jint count = 0;
  jclass *loaded = NULL;
  if ((*env)->GetJavaVM(env, &vm) != JNI_OK ||
      (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) != JNI_OK ||
      (*jvmti)->AddCapabilities(jvmti, &lines) != JVMTI_ERROR_NONE ||
      (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) != JVMTI_ERROR_NONE ||
      !listen_to(JVMTI_EVENT_VM_DEATH) || !listen_to(JVMTI_EVENT_CLASS_LOAD) ||
      !listen_to(JVMTI_EVENT_CLASS_PREPARE) ||
      (*jvmti)->GetLoadedClasses(jvmti, &count, &loaded) != JVMTI_ERROR_NONE) {
    return false;
  }
  // Without it, -Xcheck:jni warns of all those references.
  (*env)->EnsureLocalCapacity(env, count + 1);
  for (jint at = 0; at < count; at++) {
    note_class(env, loaded[at]);
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)loaded);
  find_loading_methods(env);
  return true;
}

static bool has_method(jclass type, jmethodID method) {
  jint count = 0;
  jmethodID *methods = NULL;
  bool found = false;
  if ((*jvmti)->GetClassMethods(jvmti, type, &count, &methods) == JVMTI_ERROR_NONE) {
    for (jint at = 0; at < count; at++) {
      found |= methods[at] == method;
    }
    (*jvmti)->Deallocate(jvmti, (unsigned char *)methods);
  }
  return found;
}

jclass methods_class(JNIEnv *env, jmethodID method) {
  for (const struct class_note *note = *list_of(region_of(method)); note; note = note->older) {
    if (note->region == region_of(method)) {
      jclass type = (*env)->NewLocalRef(env, note->type);
      if (type && has_method(type, method)) {
        return type;
      }
      (*env)->DeleteLocalRef(env, type);
    }
  }
  return NULL;
}

jstring methods_name(JNIEnv *env, jmethodID method) {
  char *name = NULL;
  if ((*jvmti)->GetMethodName(jvmti, method, &name, NULL, NULL) != JVMTI_ERROR_NONE) {
    return NULL;
  }
  jstring string = (*env)->NewStringUTF(env, name);
  (*jvmti)->Deallocate(jvmti, (unsigned char *)name);
  return string;
}

jint methods_line(jmethodID method, jint position) {
  jint count = 0;
  jvmtiLineNumberEntry *lines = NULL;
  jvmtiLineNumberEntry best = {.start_location = -1};
  if ((*jvmti)->GetLineNumberTable(jvmti, method, &count, &lines) == JVMTI_ERROR_NONE) {
    for (jint at = 0; at < count; at++) {
      if (lines[at].start_location <= position && lines[at].start_location >= best.start_location) {
        best = lines[at];
      }
    }
    (*jvmti)->Deallocate(jvmti, (unsigned char *)lines);
  }
  return best.line_number;
}

static void trim_after(JNIEnv *env, struct class_note *kept) {
  while (kept && kept->older) {
    struct class_note *note = kept->older;
    if ((*env)->IsSameObject(env, note->type, NULL)) {
      kept->older = note->older;
      (*env)->DeleteWeakGlobalRef(env, note->type);
      free(note);
      note_count--;
    } else {
      kept = note;
    }
  }
}

void methods_trim(JNIEnv *env) {
  static int64_t count_when_due = 1 << 14;
  if (note_count >= count_when_due) {
    for (int list = 0; list < 1 << LIST_BITS; list++) {
      trim_after(env, lists[list]);
    }
    count_when_due = note_count + note_count / 2 + (1 << 12);
  }
}
