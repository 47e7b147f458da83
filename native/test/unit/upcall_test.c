#include "delivery/upcall.h"

#include <signal.h>

#include "unit.h"

static bool is_blocked(int number) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  return sigismember(&mask, number);
}

static jthrowable no_exception(JNIEnv *env) {
  (void)env;
  return NULL;
}

static jboolean none_is_pending(JNIEnv *env) {
  (void)env;
  return false;
}

static jint count_blocked_faults(JNIEnv *env, jclass type, jmethodID method, ...) {
  (void)env;
  (void)type;
  (void)method;
  return is_blocked(SIGSEGV) + is_blocked(SIGBUS) + is_blocked(SIGFPE) + is_blocked(SIGILL);
}

TEST("Java can take its faults on a thread that has blocked all signals, and they stay blocked") {
  JNIEnv env = &(struct JNINativeInterface_){.ExceptionOccurred = no_exception,
                                             .ExceptionCheck = none_is_pending,
                                             .CallStaticIntMethod = count_blocked_faults};
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  EXPECT_EQUAL(0, upcall(&env, &(struct event){.kind = EVENT_POP}));
  EXPECT(is_blocked(SIGSEGV) && is_blocked(SIGTERM));
}
