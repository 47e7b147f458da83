#include "block_table.h"

#include "unit.h"

static struct block_table table;

static bool put(uintptr_t address) {
  struct block replaced;
  return block_table_put(&table, block_of(address, 7, false, 1), &replaced);
}

TEST("a table agrees with a plain array while it grows, shrinks and is trimmed") {
  enum { ADDRESSES = 20000, PHASE = 100000 };
  static uint32_t model[ADDRESSES];
  uint64_t random = 1;
  for (int step = 0; step < 6 * PHASE; step++) {
    uint32_t at = random_below(&random, ADDRESSES);
    uintptr_t address = 0x7f0000000000 + (uintptr_t)at * 16;
    uint32_t bytes = 0;
    struct block old;
    if (random_below(&random, 100) < (step / PHASE % 2 ? 2 : 90)) {
      bytes = 1 + random_below(&random, 1 << 30);
      EXPECT(block_table_put(&table, block_of(address, bytes, false, at), &old));
    } else {
      old = block_table_remove(&table, address);
    }
    EXPECT_EQUAL(model[at], old.bytes);
    EXPECT_EQUAL(model[at] ? address : 0, old.address);
    EXPECT_EQUAL(model[at] ? at : 0, old.owner);
    model[at] = bytes;
    if (step % 30011 == 0) {
      block_table_trim(&table);
    }
  }
}

TEST("a table that cannot grow refuses blocks, keeps those it has, and grows later") {
  out_of_pages = true;
  EXPECT(!put(16));
  out_of_pages = false;
  EXPECT(put(16));
  out_of_pages = true;
  uintptr_t refused = 32;
  while (put(refused)) {
    refused += 16;
  }
  EXPECT_EQUAL(0, block_table_remove(&table, refused).address);
  out_of_pages = false;
  EXPECT(put(refused));
  out_of_pages = true;
  for (uintptr_t address = 16; address <= refused; address += 16) {
    EXPECT_EQUAL(address, block_table_remove(&table, address).address);
  }
}

TEST("repeated bursts of blocks stop mapping pages, until the table is trimmed") {
  for (int burst = 0; burst < 3; burst++) {
    out_of_pages = burst == 2;
    for (uintptr_t at = 1; at <= 2000; at++) {
      EXPECT(put(at * 16));
    }
    for (uintptr_t at = 1; at <= 2000; at++) {
      block_table_remove(&table, at * 16);
    }
  }
  out_of_pages = false;
  block_table_trim(&table);
  EXPECT_EQUAL(4096, own_bytes);
}

TEST("a small table with much traffic is roomy, until a trim finds that it has gone quiet") {
  for (int turn = 0; turn < 40000; turn++) {
    EXPECT(put(16));
    EXPECT_EQUAL(16, block_table_remove(&table, 16).address);
  }
  block_table_trim(&table);
  EXPECT_EQUAL(131072, own_bytes);
  block_table_trim(&table);
  EXPECT_EQUAL(4096, own_bytes);
}
