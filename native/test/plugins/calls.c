// A library that makes whichever call a test asks for. It also stands in for libjvm.so.
#include "forward.h"

FORWARD(malloc)
FORWARD(calloc)
FORWARD(realloc)
FORWARD(aligned_alloc)
FORWARD(posix_memalign)
FORWARD(strdup)
FORWARD(strndup)
FORWARD(free)
FORWARD(mmap)
FORWARD(mremap)
FORWARD(munmap)
FORWARD(dlopen)
FORWARD(dlsym)
FORWARD(pthread_create)

#ifdef MARKED
int marker = 1009;
#endif
