// The space native:malloc: every live block, and the counting of its allocation and its free.
// Any thread may call these functions, also from a signal handler.
#pragma once

#include "block_table.h"

void blocks_add(uintptr_t address, uint64_t bytes, holder_t holder);

// Call it before the real free, since another thread may get the address straight after.
// It ignores an address that is not listed.
void blocks_free(uintptr_t address);

// For a reallocation, which may fail: gives up the address, but leaves the bytes live.
// A block that was listed then goes to one of the next two functions.
struct block blocks_take(uintptr_t address);
void blocks_put_back(struct block taken);
void blocks_free_taken(struct block taken);

holder_t block_holder(struct block block);

int64_t blocks_live_bytes(void);
void blocks_move_to(int bank);

// Gives back the room that the tables kept for further blocks. Call it about once a second.
void blocks_trim(void);
