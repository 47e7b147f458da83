// Built twice. The first stage's constructor has another library call dlsym, and the second
// stage's notes whether the first's had finished.
#include <dlfcn.h>

#include "forward.h"

#ifdef FIRST
word call_dlsym(void *handle, const char *name);

int first_is_ready;

__attribute__((constructor)) static void prepare(void) {
  call_dlsym(RTLD_DEFAULT, "getpid");
  first_is_ready = 1;
}
#else
extern int first_is_ready;

int second_ran_in_turn;

__attribute__((constructor)) static void prepare(void) { second_ran_in_turn = first_is_ready; }
#endif
