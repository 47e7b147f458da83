// Replaces operator new with one that takes a whole chunk from malloc, and puts a header first.
#include <stdlib.h>

enum { CHUNK_BYTES = 4099, HEADER_BYTES = 16 };

void *own_new(size_t bytes) __asm__("_Znwm");
void own_delete(void *block) __asm__("_ZdlPv");

void *own_new(__attribute__((unused)) size_t bytes) {
  char *chunk = malloc(CHUNK_BYTES);
  return chunk + HEADER_BYTES;
}

void own_delete(void *block) { free((char *)block - HEADER_BYTES); }

void *call_own_new(size_t bytes) { return own_new(bytes); }

void call_own_delete(void *block) { own_delete(block); }
