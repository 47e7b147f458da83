// Compiled Java code faults on purpose, as when it stops for a collection. The kernel ends the
// process if that happens on a thread that has blocked the signal, as libraries' threads often do.
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

// Stores the thread's mask, and returns whether it has changed it.
static inline bool unblock_jvm_signals(sigset_t *before) {
  static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  sigset_t needed;
  sigemptyset(&needed);
  for (size_t at = 0; at < sizeof numbers / sizeof numbers[0]; at++) {
    sigaddset(&needed, numbers[at]);
  }
  pthread_sigmask(SIG_UNBLOCK, &needed, before);
  sigandset(&needed, &needed, before);
  return !sigisemptyset(&needed);
}
