// Gives each key a number, counting from 1, which it keeps for good. It takes no lock.
#pragma once

#include <stdint.h>

struct numbering {
  _Atomic uint32_t count;
  // By number, less 1. A new number is counted just before it has its key.
  _Atomic uint64_t *keys;
  // Open addressing by key. There are 1 << bits slots, and more than there are numbers.
  _Atomic uint32_t *slots;
  int bits;
};

// Returns 0 for a new key if there are that many numbers already. Of two threads that bring one new
// key at once, one leaves a number unused.
uint32_t numbering_of(struct numbering *numbering, uint64_t key, uint32_t limit);
