#include "nvtx/names.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "faults.h"

enum { SLOTS = 1 << 16, MOST_PROBES = 256, LONGEST_CHARACTER = 4 };

// Open addressing. A handle is a slot's number, plus 1.
static char *_Atomic slots[SLOTS];

static char *encode(uint32_t code, char *at) {
  static const unsigned char first_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
  bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  code = is_character ? code : 0xFFFD;
  int further = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *at++ = (char)(first_bits[further] | code >> 6 * further);
  while (further-- > 0) {
    *at++ = (char)(0x80 | (code >> 6 * further & 0x3F));
  }
  return at;
}

// Not wcstombs, which follows the program's locale.
const char *name_from_wide(const wchar_t *wide, name_buffer buffer) {
  if (!wide) {
    return NULL;
  }
  char *at = buffer;
  for (; *wide && at - buffer <= MOST_TEXT_BYTES - LONGEST_CHARACTER; wide++) {
    at = encode((uint32_t)*wide, at);
  }
  *at = '\0';
  return buffer;
}

static uint32_t hash_of(const char *name) {
  uint32_t hash = 2166136261U;
  for (size_t at = 0; name[at] && at < MOST_TEXT_BYTES; at++) {
    hash = (hash ^ (unsigned char)name[at]) * 16777619U;
  }
  return hash ^ hash >> 16;
}

// Returns what the slot holds afterwards, which may be another thread's name.
static const char *fill(uint32_t slot, const char *name) {
  int error = errno;
  char *copy = strndup(name, MOST_TEXT_BYTES);
  char *empty = NULL;
  if (!atomic_compare_exchange_strong(&slots[slot], &empty, copy)) {
    free(copy);
  }
  errno = error;
  return slots[slot];
}

uintptr_t name_register(const char *name) {
  if (!name) {
    return 0;
  }
  uint32_t hash = hash_of(name);
  for (uint32_t probe = 0; probe < MOST_PROBES; probe++) {
    uint32_t slot = (hash + probe) % SLOTS;
    const char *held = slots[slot] ? slots[slot] : fill(slot, name);
    if (held && strncmp(held, name, MOST_TEXT_BYTES) == 0) {
      return slot + 1;
    }
  }
  lost_events++;
  return 0;
}

const char *name_registered(uintptr_t handle) {
  return handle > 0 && handle <= SLOTS ? slots[handle - 1] : NULL;
}
