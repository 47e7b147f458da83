#include "collect.h"

#include <string.h>
#include <sys/mman.h>

#include "accounts.h"
#include "blocks.h"
#include "mappings.h"
#include "pages.h"

uint32_t collect_changes(void) {
  static int bank;
  bank = !bank;
  blocks_move_to(bank);
  if (mappings_lock()) {
    mappings_move_to(bank);
    mappings_unlock();
  }
  return accounts_collect(!bank);
}

// A part that has been unmapped meanwhile counts as not resident.
static int64_t resident_bytes(struct mapping mapping) {
  static unsigned char states[1 << 14];
  size_t page = page_size();
  int64_t resident = 0;
  for (uintptr_t at = mapping.start; at < mapping.end; at += sizeof states * page) {
    size_t left = (mapping.end - at) / page;
    size_t pages = left < sizeof states ? left : sizeof states;
    if (mincore((void *)at, pages * page, states) == 0) {
      for (size_t index = 0; index < pages; index++) {
        resident += states[index] & 1;
      }
    }
  }
  return resident * (int64_t)page;
}

void collect_resident(int64_t bytes_by_library[1 << LIBRARY_BITS]) {
  memset(bytes_by_library, 0, sizeof(int64_t) << LIBRARY_BITS);
  struct mapping mapping = {.start = UINTPTR_MAX};
  while (mapping.start != 0 && mappings_lock()) {
    mapping = mappings_below(mapping.start);
    mappings_unlock();
    bytes_by_library[holder_library(mapping.holder)] += resident_bytes(mapping);
  }
}
