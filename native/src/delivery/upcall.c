#include "delivery/upcall.h"

#include "delivery/signals.h"
#include "faults.h"

static jclass type;
static jmethodID receive;

bool upcall_start(JNIEnv *env, jclass receiver) {
  type = (*env)->NewGlobalRef(env, receiver);
  receive = (*env)->GetStaticMethodID(env, receiver, "receive", "(IJJJJJ[B)I");
  return type && receive;
}

// With a full heap, a push goes on without its name, so that its pop still has a partner.
static jbyteArray text_of(JNIEnv *env, const struct event *event) {
  jsize length = (jsize)event->text_bytes;
  jbyteArray text = (*env)->NewByteArray(env, length);
  if (text) {
    (*env)->SetByteArrayRegion(env, text, 0, length, (const jbyte *)event->text);
  } else {
    (*env)->ExceptionClear(env);
    lost_events++;
  }
  return text;
}

int32_t upcall(JNIEnv *env, const struct event *event) {
  sigset_t mask;
  bool unblocked = unblock_jvm_signals(&mask);
  jthrowable pending = (*env)->ExceptionOccurred(env);
  if (pending) {
    (*env)->ExceptionClear(env);
  }
  jbyteArray text = event->text ? text_of(env, event) : NULL;
  const int64_t *values = event->values;
  jint answer = (*env)->CallStaticIntMethod(env, type, receive, (jint)event->kind, event->order,
                                            values[0], values[1], values[2], values[3], text);
  if ((*env)->ExceptionCheck(env)) {
    (*env)->ExceptionClear(env);
    lost_events++;
    answer = NOT_DELIVERED;
  }
  if (text) {
    (*env)->DeleteLocalRef(env, text);
  }
  if (pending) {
    (*env)->Throw(env, pending);
    (*env)->DeleteLocalRef(env, pending);
  }
  if (unblocked) {
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
  }
  return answer;
}
