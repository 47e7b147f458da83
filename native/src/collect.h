// What the agent's Java side asks for a checkpoint. One thread at a time may call these functions.
#pragma once

#include "mappings.h"

// Brings the changes in accounts.h up to date, and returns how many of them are in use.
uint32_t collect_changes(void);

// Asks the kernel how much of each library's anonymous mappings is resident. Past 8 GiB of them, it
// asks about a sample of the large ones. It holds no lock meanwhile.
void collect_resident(int64_t bytes_by_library[1 << LIBRARY_BITS]);

// The highest file mapping that starts below an address, or one without a holder.
struct mapping collect_file_below(uintptr_t address);
