#include "mappings.h"

#include <string.h>

#include "lock.h"
#include "tally.h"

static struct lock lock;
static struct tally tally;
// From the highest address down. The kernel hands them out in that order, so most are appended.
static struct mapping listed[MOST_MAPPINGS];
static uint32_t count;

bool mappings_lock(void) {
  bool locked = lock_take(&lock);
  if (!locked) {
    fault_lost_call(SPACE_MMAP, FAULT_LOCKED);
  }
  return locked;
}

void mappings_unlock(void) { lock_release(&lock); }

static uint32_t first_below(uintptr_t address) {
  uint32_t low = 0;
  uint32_t high = count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (listed[middle].start < address) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

static bool insert(struct mapping mapping) {
  if (count == MOST_MAPPINGS) {
    fault_lost_call(SPACE_MMAP, FAULT_TABLE_FULL);
    return false;
  }
  uint32_t at = first_below(mapping.start);
  memmove(&listed[at + 1], &listed[at], (count++ - at) * sizeof mapping);
  listed[at] = mapping;
  return true;
}

void mappings_add(struct mapping mapping) {
  if (insert(mapping)) {
    tally_allocation(&tally, mapping.holder, mapping.end - mapping.start);
  }
}

// Lists what an unmap has left of a mapping, and returns its size.
static uint64_t keep(uintptr_t start, uintptr_t end, holder_t holder) {
  if (start >= end || !insert((struct mapping){start, end, holder})) {
    return 0;
  }
  tally_hold(&tally, holder, 1, 0);
  return end - start;
}

bool mappings_remove(uintptr_t start, uintptr_t end, uint32_t path) {
  uint32_t first = first_below(end);
  uint32_t past = first;
  while (start < end && past < count && listed[past].end > start) {
    past++;
  }
  if (past == first) {
    return false;
  }
  struct mapping highest = listed[first];
  struct mapping lowest = listed[past - 1];
  for (uint32_t at = first + 1; at + 1 < past; at++) {
    tally_free(&tally, listed[at].holder, path, listed[at].end - listed[at].start);
  }
  memmove(&listed[first], &listed[past], (count - past) * sizeof(struct mapping));
  count -= past - first;
  uint64_t below = keep(lowest.start, start, lowest.holder);
  uint64_t above = keep(end, highest.end, highest.holder);
  if (past - first == 1) {
    tally_free(&tally, lowest.holder, path, lowest.end - lowest.start - below - above);
  } else {
    tally_free(&tally, lowest.holder, path, lowest.end - lowest.start - below);
    tally_free(&tally, highest.holder, path, highest.end - highest.start - above);
  }
  return true;
}

struct mapping mappings_below(uintptr_t address) {
  uint32_t at = first_below(address);
  return at < count ? listed[at] : (struct mapping){0};
}

void mappings_move_to(int bank) { tally_move_to(&tally, bank); }

int64_t mappings_live_bytes(void) { return tally_live_bytes(&tally); }
