#include "mappings.h"

#include <string.h>

#include "lock.h"
#include "sites/walker.h"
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

void mappings_add(uintptr_t start, uintptr_t end, holder_t holder) {
  static uint64_t random;
  uint64_t bytes = end - start;
  int level = sampler_level(holder_space(holder));
  bool taken = sampler_takes(level, bytes, &random, start) && walker_can_walk();
  sample_t sample = taken ? sites_take(holder, level, bytes) : 0;
  if (insert((struct mapping){start, end, holder, sample, bytes})) {
    tally_allocation(tally_of(holder_space(holder)), holder, bytes);
    sites_allocate(sample, bytes);
  }
}

// Lists what an unmap has left of a mapping, and returns its size.
static uint64_t keep(struct mapping mapping, uintptr_t start, uintptr_t end) {
  mapping.start = start;
  mapping.end = end;
  if (start >= end || !insert(mapping)) {
    return 0;
  }
  tally_hold(tally_of(holder_space(mapping.holder)), mapping.holder, 1, 0);
  sites_hold(mapping.sample, 1, end - start, mapping.first_bytes);
  return end - start;
}

// Returns the bit of the mapping's space.
static uint32_t count_free(struct mapping mapping, uint64_t kept_bytes, uint32_t path) {
  enum space space = holder_space(mapping.holder);
  tally_free(tally_of(space), mapping.holder, path, mapping.end - mapping.start - kept_bytes);
  sites_hold(mapping.sample, -1, mapping.end - mapping.start, mapping.first_bytes);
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
  uint64_t below = keep(lowest, lowest.start, start);
  uint64_t above = keep(highest, end, highest.end);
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
