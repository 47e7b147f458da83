#include "numbering.h"

#include <stdatomic.h>

static uint32_t create(struct numbering *numbering, uint64_t key, uint32_t limit) {
  uint32_t count = numbering->count;
  do {
    if (count >= limit) {
      return 0;
    }
  } while (!atomic_compare_exchange_weak(&numbering->count, &count, count + 1));
  numbering->keys[count] = key;
  return count + 1;
}

uint32_t numbering_of(struct numbering *numbering, uint64_t key, uint32_t limit) {
  uint32_t created = 0;
  for (uint64_t at = key * 0x9E3779B97F4A7C15U >> (64 - numbering->bits);;
       at = (at + 1) & ((1U << numbering->bits) - 1)) {
    uint32_t number = numbering->slots[at];
    if (number == 0) {
      created = created ? created : create(numbering, key, limit);
      if (created == 0) {
        return 0;
      }
      if (atomic_compare_exchange_strong(&numbering->slots[at], &number, created)) {
        number = created;
      }
    }
    if (numbering->keys[number - 1] == key) {
      return number;
    }
  }
}
