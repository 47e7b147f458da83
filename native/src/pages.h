// The tracker's own memory, which must not come from the allocator that it watches.
// These functions leave errno as it was.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Returns zeroed pages, or NULL. A page is resident only once it is written.
void *pages_map(size_t bytes);
void pages_unmap(void *pages, size_t bytes);
// Gives back the whole pages within a range, whose contents are no longer needed.
void pages_clear(void *start, size_t bytes);
size_t page_size(void);

// Asks the kernel whether an aligned word may be written. Returns the guess if it will not say.
bool pages_are_writable(void *word, bool guess);
