#include "delivery/sender.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "delivery/gate.h"

static pthread_key_t key;
static void (*_Atomic ending)(void *sender);

// The record stays the thread's meanwhile, since the JVM's functions that we replace look for it.
static void end(void *record) {
  struct sender *sender = record;
  pthread_setspecific(key, sender);
  gate_pass(ending, sender);
  pthread_setspecific(key, NULL);
  backlog_destroy(&sender->backlog);
  free(sender);
}

bool senders_start(void (*on_end)(void *sender)) {
  ending = pthread_key_create(&key, end) == 0 ? on_end : NULL;
  return ending;
}

struct sender *sender_if_any(void) {
  return ending ? pthread_getspecific(key) : NULL;
}

struct sender *sender_of_thread(void) {
  struct sender *sender = sender_if_any();
  if (!sender) {
    sender = calloc(1, sizeof *sender);
    if (!sender || pthread_setspecific(key, sender) != 0) {
      free(sender);
      return NULL;
    }
    sender->id = (pid_t)syscall(SYS_gettid);
  }
  return sender;
}
