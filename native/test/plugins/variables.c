// Reaches its allocator through variables alone, as SQLite reaches mmap.
#include <stdlib.h>

void *(*allocate)(size_t) = malloc;
void (*const release)(void *) = free;

void *call_malloc(size_t bytes) { return allocate(bytes); }

void call_free(void *block) { (*(void (*const volatile *)(void *)) & release)(block); }

void *call_address_of_free(void) { return (void *)free; }
