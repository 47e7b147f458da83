#include "sites/stacks.h"

#include <string.h>

#include "lock.h"
#include "numbering.h"
#include "pages.h"

enum { SLOT_BITS = 16, MOST_WAITING_FRAMES = 1 << 20, KEPT_FRAMES = 1 << 12 };

static _Atomic uint64_t hashes[MOST_STACKS];
static _Atomic uint32_t slots[1 << SLOT_BITS];
static struct numbering numbering = {.keys = hashes, .slots = slots, .bits = SLOT_BITS};

// Guards new numbers, and all that follows.
static struct lock lock;
static struct frame waiting[MOST_WAITING_FRAMES];
static uint32_t waiting_count;
static struct {
  uint32_t first;
  int count;
} places[MOST_STACKS];

static uint64_t hash_of(const struct frame *frames, int count) {
  uint64_t hash = 0;
  for (int at = 0; at < count; at++) {
    // A position has 16 bits, which an address leaves free.
    hash ^= (uintptr_t)frames[at].method ^ (uint64_t)(uint16_t)frames[at].position << 48;
    __uint128_t product = (__uint128_t)(hash + 0x9E3779B97F4A7C15U) * 0xD6E8FEB86659FD93U;
    hash = (uint64_t)(product >> 64) ^ (uint64_t)product;
  }
  return hash;
}

static uint32_t add(uint64_t hash, const struct frame *frames, int count) {
  if (waiting_count + count > MOST_WAITING_FRAMES) {
    return 0;
  }
  uint32_t known = numbering.count;
  uint32_t number = numbering_of(&numbering, hash, MOST_STACKS);
  if (number > known) {
    memcpy(&waiting[waiting_count], frames, count * sizeof *frames);
    places[known].first = waiting_count;
    places[known].count = count;
    waiting_count += count;
  }
  return number ? number : STACK_OTHER;
}

uint32_t stacks_number(const struct frame *frames, int count) {
  uint64_t hash = hash_of(frames, count);
  uint32_t number = numbering_of(&numbering, hash, 0);
  if (number == 0 && numbering.count == MOST_STACKS) {
    return STACK_OTHER;
  }
  if (number == 0 && lock_take(&lock)) {
    number = add(hash, frames, count);
    lock_release(&lock);
  }
  return number;
}

int stacks_frames(uint32_t number, const struct frame **frames) {
  int count = 0;
  if (lock_take(&lock)) {
    if (number <= numbering.count) {
      *frames = &waiting[places[number - 1].first];
      count = places[number - 1].count;
    } else {
      if (waiting_count > KEPT_FRAMES) {
        pages_clear(waiting, waiting_count * sizeof *waiting);
      }
      waiting_count = 0;
    }
    lock_release(&lock);
  }
  return count;
}
