// Exports an allocator of its own. Whether its calls reach that depends on how it is loaded.
#include "forward.h"

char pool[64];

void *malloc(__attribute__((unused)) unsigned long bytes) { return pool; }

void free(__attribute__((unused)) void *block) {}

FORWARD(malloc)
FORWARD(free)
