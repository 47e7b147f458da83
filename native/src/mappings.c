#include "mappings.h"

#include <string.h>

#include "lock.h"
#include "tally.h"

static struct lock lock;
static struct tally anonymous;
static struct tally files;
// From the highest address down. The kernel hands them out in that order, so most are appended.
static struct mapping listed[MOST_MAPPINGS];
static uint32_t count;

static struct tally *tally_of(enum space space) {
  return space == SPACE_FILE ? &files : &anonymous;
}

bool mappings_lock(void) {
  bool locked = lock_take(&lock);
  if (!locked) {
    fault_lost_call(SPACE_MMAP, FAULT_LOCKED);
    faults[SPACE_FILE].bits |= FAULT_LOCKED;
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
    fault_lost_call(holder_space(mapping.holder), FAULT_TABLE_FULL);
    return false;
  }
  uint32_t at = first_below(mapping.start);
  memmove(&listed[at + 1], &listed[at], (count++ - at) * sizeof mapping);
  listed[at] = mapping;
  return true;
}

void mappings_add(struct mapping mapping) {
  if (insert(mapping)) {
    tally_allocation(tally_of(holder_space(mapping.holder)), mapping.holder,
                     mapping.end - mapping.start);
  }
}

// Lists what an unmap has left of a mapping, and returns its size.
static uint64_t keep(uintptr_t start, uintptr_t end, holder_t holder) {
  if (start >= end || !insert((struct mapping){start, end, holder})) {
    return 0;
  }
  tally_hold(tally_of(holder_space(holder)), holder, 1, 0);
  return end - start;
}

// Returns the bit of the mapping's space.
static uint32_t count_free(struct mapping mapping, uint64_t kept_bytes, uint32_t path) {
  enum space space = holder_space(mapping.holder);
  tally_free(tally_of(space), mapping.holder, path, mapping.end - mapping.start - kept_bytes);
  return 1U << space;
}

uint32_t mappings_remove(uintptr_t start, uintptr_t end, uint32_t path) {
  uint32_t first = first_below(end);
  uint32_t past = first;
  while (start < end && past < count && listed[past].end > start) {
    past++;
  }
  if (past == first) {
    return 0;
  }
  struct mapping highest = listed[first];
  struct mapping lowest = listed[past - 1];
  uint32_t spaces = 0;
  for (uint32_t at = first + 1; at + 1 < past; at++) {
    spaces |= count_free(listed[at], 0, path);
  }
  memmove(&listed[first], &listed[past], (count - past) * sizeof(struct mapping));
  count -= past - first;
  uint64_t below = keep(lowest.start, start, lowest.holder);
  uint64_t above = keep(end, highest.end, highest.holder);
  if (past - first == 1) {
    return count_free(lowest, below + above, path);
  }
  return spaces | count_free(lowest, below, path) | count_free(highest, above, path);
}

struct mapping mappings_below(uintptr_t address) {
  uint32_t at = first_below(address);
  return at < count ? listed[at] : (struct mapping){0};
}

void mappings_move_to(int bank) {
  tally_move_to(&anonymous, bank);
  tally_move_to(&files, bank);
}

int64_t mappings_live_bytes(enum space space) { return tally_live_bytes(tally_of(space)); }
