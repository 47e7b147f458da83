// What glibc's allocator says of itself, for the whole process.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct malloc_usage {
  // In blocks that are in use, with their headers.
  int64_t arena_bytes;
  // In large blocks, each of which is a mapping of its own.
  int64_t mapped_bytes;
};

// Call it once, after process_start and before the next function.
void malloc_usage_start(void);

// It locks each arena in turn and walks its free blocks, while other threads' calls there wait.
// So after one reading has taken over 50 ms, there is no other. One thread at a time may call it.
// Returns false then, on musl, before glibc 2.33, and if another allocator is preloaded.
bool malloc_usage_read(struct malloc_usage *usage);
