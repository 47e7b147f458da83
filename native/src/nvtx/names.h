// The names of ranges and domains, in UTF-8.
#pragma once

#include <stdint.h>
#include <wchar.h>

#include "delivery/delivery.h"

// Room for the 256 characters that a label may have.
typedef char name_buffer[MOST_TEXT_BYTES + 1];

// Returns the buffer, or NULL for NULL.
const char *name_from_wide(const wchar_t *wide, name_buffer buffer);

// Keeps a copy for good, and returns the same handle for equal names. Returns 0 for NULL, and if
// there is no room, which it counts as a loss.
uintptr_t name_register(const char *name);

// Returns NULL for anything that is not such a handle.
const char *name_registered(uintptr_t handle);
