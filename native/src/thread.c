#include "thread.h"

pthread_key_t thread_key;

bool threads_start(void) { return pthread_key_create(&thread_key, NULL) == 0; }

void thread_set_path(uint32_t path) { thread_set((struct thread){.path = path}); }
