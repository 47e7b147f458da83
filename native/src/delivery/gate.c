#include "delivery/gate.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#include "lock.h"

enum { NAP_MICROS = 200, MOST_NAPS = 25 * 1000 };

static _Atomic bool is_open;
static _Atomic int inside;

static void JNICALL on_vm_death(jvmtiEnv *tool, JNIEnv *env) {
  (void)tool;
  (void)env;
  is_open = false;
  for (int naps = 0; inside > 0 && naps < MOST_NAPS; naps++) {
    usleep(NAP_MICROS);
  }
}

bool gate_close_at_end(jvmtiEnv *jvmti) {
  jvmtiEventCallbacks callbacks = {.VMDeath = on_vm_death};
  return (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
         (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH, NULL) ==
             JVMTI_ERROR_NONE;
}

void gate_open(void) { is_open = true; }

void gate_pass(void (*work)(void *context), void *context) {
  if (!is_open || is_forked_child()) {
    return;
  }
  int error = errno;
  int cancelling = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
  inside++;
  if (is_open) {
    work(context);
  }
  inside--;
  pthread_setcancelstate(cancelling, NULL);
  errno = error;
}
