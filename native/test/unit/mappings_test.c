#include "mappings.h"

#include "unit.h"

enum { PAGES = 300, LIBRARIES = 3 };
static const uintptr_t PAGE = 4096;

// For each page, the number of the mapping that it came with, or 0.
static uint32_t model[PAGES + 1];

static holder_t holder_for(uint32_t number) {
  return holder_of(number % LIBRARIES == 2 ? SPACE_FILE : SPACE_MMAP, 2 + number % LIBRARIES, 0);
}

static void expect_as_model(uint32_t library) {
  int64_t pages = 0;
  int64_t pieces = 0;
  for (int page = 1; page <= PAGES; page++) {
    if (model[page] != 0 && model[page] % LIBRARIES == library) {
      pages++;
      pieces += model[page] != model[page - 1];
      struct mapping listed = mappings_below(page * PAGE + 1);
      EXPECT(listed.end > page * PAGE && listed.holder == holder_for(library));
    }
  }
  struct change change = collected(holder_for(library));
  EXPECT_EQUAL(pages * PAGE, change.figures[LIVE_BYTES]);
  EXPECT_EQUAL(pages * PAGE, change.figures[ALLOCATED_BYTES] - change.figures[FREED_BYTES]);
  EXPECT_EQUAL(pieces, change.figures[LIVE_COUNT]);
}

TEST("mappings agree with a map of pages under overlapping maps and partial unmaps") {
  uint64_t random = 2;
  for (uint32_t number = 1; number <= 5000; number++) {
    uint32_t first = 1 + random_below(&random, PAGES - 60);
    uint32_t past = first + random_below(&random, number % 2 ? 60 : 5);
    bool maps = past > first && random_below(&random, 3) > 0;
    bool touched = false;
    for (uint32_t page = first; page < past; page++) {
      touched |= model[page] != 0;
      model[page] = maps ? number : 0;
    }
    EXPECT(mappings_lock());
    EXPECT_EQUAL(touched, mappings_remove(first * PAGE, past * PAGE, 0) != 0);
    if (maps) {
      mappings_add(first * PAGE, past * PAGE, holder_for(number));
    }
    mappings_unlock();
    expect_as_model(number % LIBRARIES);
  }
  EXPECT_EQUAL(0, faults[SPACE_MMAP].bits);
}

TEST("a full list loses new mappings and split ones, says so, and still empties") {
  EXPECT(mappings_lock());
  for (uintptr_t at = MOST_MAPPINGS + 1; at > 0; at--) {
    mappings_add(at * 4 * PAGE, (at * 4 + 3) * PAGE, holder_for(0));
  }
  EXPECT_EQUAL(3 * PAGE * MOST_MAPPINGS, mappings_live_bytes(SPACE_MMAP));
  mappings_remove(9 * PAGE, 10 * PAGE, 0);
  EXPECT_EQUAL(FAULT_TABLE_FULL, faults[SPACE_MMAP].bits);
  EXPECT_EQUAL(2, faults[SPACE_MMAP].lost);
  mappings_remove(0, UINTPTR_MAX, 0);
  mappings_unlock();
  EXPECT_EQUAL(0, mappings_live_bytes(SPACE_MMAP));
  EXPECT_EQUAL(0, collected(holder_for(0)).figures[LIVE_COUNT]);
}
