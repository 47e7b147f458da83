// Live blocks by address: open addressing with linear probing, at 16 bytes a slot. It has no lock.
//
// It doubles when three quarters full, so a growing table takes at most 43 bytes for each block,
// and halves when under a quarter full.
//
// Searches in a table that is half full take longer than malloc itself, since the processor cannot
// predict their length. So a few small tables through which many blocks pass are kept roomy.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "holder.h"

enum { SIZE_BITS = 63 - HOLDER_BITS };

struct block {
  // 0 in an empty slot.
  uintptr_t address;
  union {
    struct {
      uint64_t bytes : SIZE_BITS;
      uint64_t sampled : 1;
      // A holder_t. If it was sampled, a sample_t, which leads to that.
      uint64_t owner : HOLDER_BITS;
    };
    uint64_t word;
  };
};

// It fills the word at once. Compilers store such fields piece by piece, which stalls the
// processor.
static inline struct block block_of(uintptr_t address, uint64_t bytes, bool sampled,
                                    uint64_t owner) {
  return (struct block){.address = address, .word = bytes | (owner << 1 | sampled) << SIZE_BITS};
}

struct block_table {
  struct block *slots;
  uint32_t count;
  // The capacity is 1 << bits, once there are slots.
  uint8_t bits;
  // It does not shrink below this. A table that shrank and then grew again has it raised, so that
  // bursts of blocks do not map and unmap pages each time.
  uint8_t kept_bits;
  bool shrank;
  bool roomy;
  // The blocks that were put into it while it was small, since it was last large or trimmed.
  uint32_t traffic;
};

// Lists a block, and gives the one that it replaced, if any. Returns false if there is no room.
bool block_table_put(struct block_table *table, struct block block, struct block *replaced);

// Removes a block and returns it, or returns an empty one.
struct block block_table_remove(struct block_table *table, uintptr_t address);

// Gives back the slots that were kept for the next burst, and a roomy table's if it has gone quiet.
void block_table_trim(struct block_table *table);
