#include "block_table.h"

#include "pages.h"

enum { LEAST_BITS = 8, MOST_KEPT_BITS = 12, MOST_BITS = 30 };

// 32 roomy tables take 4 MiB.
enum { ROOMY_BITS = 13, MOST_ROOMY = 32, ROOMY_TRAFFIC = 1 << 15, QUIET_TRAFFIC = 1 << 8 };

static _Atomic int roomy_tables;

static uint32_t capacity(const struct block_table *table) {
  return table->slots ? 1U << table->bits : 0;
}

static uint32_t home(const struct block_table *table, uintptr_t address) {
  return (uint32_t)((address >> 3) * 0x9E3779B97F4A7C15U >> (64 - table->bits));
}

// The slot that has the address, or else the empty one where it belongs.
static uint32_t find(const struct block_table *table, uintptr_t address) {
  uint32_t at = home(table, address);
  while (table->slots[at].address != address && table->slots[at].address != 0) {
    at = (at + 1) & (capacity(table) - 1);
  }
  return at;
}

__attribute__((noinline)) static void resize(struct block_table *table, int bits) {
  struct block *slots = bits <= MOST_BITS ? pages_map(sizeof(struct block) << bits) : NULL;
  if (!slots) {
    return;
  }
  struct block_table old = *table;
  table->slots = slots;
  table->bits = (uint8_t)bits;
  for (uint32_t at = 0; at < capacity(&old); at++) {
    if (old.slots[at].address != 0) {
      slots[find(table, old.slots[at].address)] = old.slots[at];
    }
  }
  pages_unmap(old.slots, capacity(&old) * sizeof(struct block));
}

static void grow(struct block_table *table) {
  resize(table, table->slots ? table->bits + 1 : LEAST_BITS);
  if (table->shrank && table->bits <= MOST_KEPT_BITS) {
    table->kept_bits = table->bits;
  }
}

static int least_bits(const struct block_table *table) {
  return table->roomy ? ROOMY_BITS : LEAST_BITS;
}

__attribute__((noinline)) static void make_roomy(struct block_table *table) {
  if (++roomy_tables > MOST_ROOMY) {
    roomy_tables--;
    table->traffic = 0;
    return;
  }
  table->roomy = true;
  resize(table, ROOMY_BITS);
}

bool block_table_put(struct block_table *table, struct block block, struct block *replaced) {
  table->traffic = table->bits <= ROOMY_BITS ? table->traffic + 1 : 0;
  if (table->traffic == ROOMY_TRAFFIC && !table->roomy) {
    make_roomy(table);
  }
  if (table->count >= capacity(table) / 4 * 3) {
    grow(table);
    if (table->count >= capacity(table) / 8 * 7) {
      return false;
    }
  }
  struct block *slot = &table->slots[find(table, block.address)];
  table->count += slot->address == 0;
  *replaced = *slot;
  *slot = block;
  return true;
}

// Moves later blocks back, so that no search ends early at the hole.
static void close_hole(struct block_table *table, uint32_t hole) {
  uint32_t mask = capacity(table) - 1;
  for (uint32_t at = (hole + 1) & mask; table->slots[at].address != 0; at = (at + 1) & mask) {
    if (((at - home(table, table->slots[at].address)) & mask) >= ((at - hole) & mask)) {
      table->slots[hole] = table->slots[at];
      hole = at;
    }
  }
  table->slots[hole] = (struct block){0};
}

struct block block_table_remove(struct block_table *table, uintptr_t address) {
  if (table->count == 0) {
    return (struct block){0};
  }
  uint32_t at = find(table, address);
  struct block block = table->slots[at];
  if (block.address != 0) {
    close_hole(table, at);
    table->count--;
    if (table->bits > least_bits(table) && table->count < capacity(table) / 4 &&
        table->bits > table->kept_bits) {
      resize(table, table->bits - 1);
      table->shrank = true;
    }
  }
  return block;
}

void block_table_trim(struct block_table *table) {
  if (table->roomy && table->traffic < QUIET_TRAFFIC) {
    table->roomy = false;
    roomy_tables--;
  }
  table->traffic = 0;
  int bits = table->bits;
  while (bits > least_bits(table) && table->count < (1U << bits) / 4) {
    bits--;
  }
  table->kept_bits = 0;
  if (bits != table->bits) {
    resize(table, bits);
  }
}
