#include "collect.h"

#include <string.h>
#include <sys/mman.h>

#include "accounts.h"
#include "blocks.h"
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

// A reading looks at this much at most, in pieces, so that terabytes of reserved addresses do not
// make it take seconds.
#define MOST_READ_BYTES ((int64_t)8 << 30)
enum { PIECE_PAGES = 256 };

// Reads one piece out of each so many, which then stands for them all. A mapping that is too small
// for that is read whole. A part that has been unmapped meanwhile counts as not resident.
static int64_t resident_bytes(struct mapping mapping, uint64_t pieces) {
  static unsigned char states[1 << 14];
  uint64_t page = page_size();
  bool whole = pieces == 1 || mapping.end - mapping.start < pieces * PIECE_PAGES * page;
  uint64_t read = whole ? sizeof states : PIECE_PAGES;
  uint64_t weight = whole ? 1 : pieces;
  uint64_t resident = 0;
  for (uintptr_t at = mapping.start + weight / 2 * read * page; at < mapping.end;
       at += weight * read * page) {
    uint64_t left = (mapping.end - at) / page;
    uint64_t pages = left < read ? left : read;
    if (mincore((void *)at, pages * page, states) == 0) {
      for (uint64_t index = 0; index < pages; index++) {
        resident += states[index] & 1;
      }
    }
  }
  return (int64_t)(resident * weight * page);
}

// It locks the list anew for each step, so that the program's calls do not wait long.
static struct mapping next_below(enum space space, uintptr_t address) {
  struct mapping mapping = {.start = address};
  while (mapping.start != 0 && mappings_live_bytes(space) != 0 && mappings_lock()) {
    mapping = mappings_below(mapping.start);
    mappings_unlock();
    if (holder_space(mapping.holder) == space) {
      return mapping;
    }
  }
  return (struct mapping){0};
}

struct mapping collect_file_below(uintptr_t address) {
  return next_below(SPACE_FILE, address);
}

void collect_resident(int64_t bytes_by_library[1 << LIBRARY_BITS]) {
  memset(bytes_by_library, 0, sizeof(int64_t) << LIBRARY_BITS);
  uint64_t pieces = (uint64_t)(mappings_live_bytes(SPACE_MMAP) / MOST_READ_BYTES) + 1;
  for (struct mapping mapping = next_below(SPACE_MMAP, UINTPTR_MAX); mapping.holder != 0;
       mapping = next_below(SPACE_MMAP, mapping.start)) {
    bytes_by_library[holder_library(mapping.holder)] += resident_bytes(mapping, pieces);
  }
}
