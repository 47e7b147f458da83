#include "delivery/attachment.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "delivery/critical.h"
#include "delivery/gate.h"
#include "delivery/signals.h"
#include "delivery/upcall.h"
#include "java_threads.h"

enum {
  // The JVM wants 80 KiB below any Java frame. The rest is for the frames of a report.
  STACK_BYTES = 128 << 10,
  // The JVM takes these from the stack of a thread that it attaches.
  GUARD_PAGES = 4,
};

static JavaVM *vm;
static jobject group;
static struct JNIInvokeInterface_ real;
static struct JNIInvokeInterface_ ours;

// It is false on a stack that is not the thread's own, such as a fiber's, and on one that the
// library gave it, which has no guard. The JVM never gives back the pages that it takes.
static bool has_room_to_attach(void) {
  pthread_attr_t attributes;
  void *bottom = NULL;
  size_t size = 0;
  size_t guard = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
    return false;
  }
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_getguardsize(&attributes, &guard);
  pthread_attr_destroy(&attributes);
  size_t room = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)bottom;
  return guard > 0 && room < size && room > STACK_BYTES + (size_t)GUARD_PAGES * getpagesize();
}

static int32_t tell(struct sender *sender, enum event_kind kind) {
  JNIEnv *env = java_thread_in_native(STACK_BYTES);
  bool delivering = sender->delivering;
  sender->delivering = true;
  int32_t answer =
      env ? upcall(env, &(struct event){.kind = kind, .values = {(int64_t)sender}}) : NOT_DELIVERED;
  sender->delivering = delivering;
  return answer;
}

static void take_ranges_back(void *record) {
  struct sender *sender = record;
  if (sender->has_ranges_kept) {
    sender->has_ranges_kept = tell(sender, EVENT_ATTACHED) == NOT_DELIVERED;
  }
}

static void have_ranges_kept(void *record) {
  struct sender *sender = record;
  sender->has_ranges_kept |= tell(sender, EVENT_DETACHING) > 0;
}

// Java code may run on such a thread all the same, through an FFM upcall. It needs the truth.
static bool is_hidden(const struct sender *sender) {
  return sender && sender->attached && java_thread_is_outside_java();
}

JNIEnv *attachment_env(struct sender *sender) {
  // JNI lets a critical region wait for a thread that is not Java's. In Java, that thread could
  // wait for a collection, which waits for the region.
  if ((!java_thread_is_known() || is_hidden(sender)) && !await_no_critical_region()) {
    return NULL;
  }
  if (!java_thread_is_known() && has_room_to_attach()) {
    char name[32];
    (void)snprintf(name, sizeof name, "native-%d", sender->id);
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, name, group};
    void *env = NULL;
    sender->attached = real.AttachCurrentThreadAsDaemon(vm, &env, &arguments) == JNI_OK;
    take_ranges_back(sender);
  }
  return java_thread_in_native(STACK_BYTES);
}

void attachment_end(struct sender *sender) {
  if (sender->attached) {
    sender->attached = false;
    // The JVM runs Java code, and then puts back the mask of the time when it attached the thread.
    sigset_t mask;
    unblock_jvm_signals(&mask);
    real.DetachCurrentThread(vm);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
  }
}

static void give_thread_back(void *sender) {
  have_ranges_kept(sender);
  attachment_end(sender);
}

// Profilers call it from signal handlers.
static jint JNICALL get_env(JavaVM *java_vm, void **env, jint version) {
  if (is_hidden(sender_if_any())) {
    *env = NULL;
    return JNI_EDETACHED;
  }
  return real.GetEnv(java_vm, env, version);
}

static jint attach_by(jint(JNICALL *function)(JavaVM *, void **, void *), void **env,
                      void *arguments) {
  struct sender *sender = sender_if_any();
  if (is_hidden(sender)) {
    gate_pass(give_thread_back, sender);
    // After the JVM's end our attachment stays, and is the library's from now on.
    sender->attached = false;
  }
  jint status = function(vm, env, arguments);
  if (sender && status == JNI_OK) {
    gate_pass(take_ranges_back, sender);
  }
  return status;
}

static jint JNICALL attach(JavaVM *java_vm, void **env, void *arguments) {
  (void)java_vm;
  return attach_by(real.AttachCurrentThread, env, arguments);
}

static jint JNICALL attach_as_daemon(JavaVM *java_vm, void **env, void *arguments) {
  (void)java_vm;
  return attach_by(real.AttachCurrentThreadAsDaemon, env, arguments);
}

// To its library a hidden thread is detached already, and so the call does nothing.
static jint JNICALL detach(JavaVM *java_vm) {
  struct sender *sender = sender_if_any();
  if (is_hidden(sender)) {
    return JNI_OK;
  }
  if (sender && java_thread_is_outside_java()) {
    gate_pass(have_ranges_kept, sender);
  }
  return real.DetachCurrentThread(java_vm);
}

void attachment_start(JavaVM *java_vm, jobject thread_group) {
  vm = java_vm;
  group = thread_group;
  real = ours = **vm;
  ours.GetEnv = get_env;
  ours.AttachCurrentThread = attach;
  ours.AttachCurrentThreadAsDaemon = attach_as_daemon;
  ours.DetachCurrentThread = detach;
  __atomic_store_n(vm, &ours, __ATOMIC_RELEASE);
}
