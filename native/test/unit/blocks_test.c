#include "blocks.h"

#include "collect.h"
#include "thread.h"
#include "unit.h"

static holder_t on(uint32_t path) { return holder_of(SPACE_MALLOC, 2, path); }

TEST("a block is live for the path that allocated it, and its free counts where it happens") {
  blocks_add(0x1000, 1009, on(5));
  blocks_add(0x2000, 70001, on(5));
  thread_set_path(6);
  blocks_free(0x1000);
  blocks_free(0x3000);
  blocks_free(0);
  EXPECT_EQUAL(70001, collected(on(5)).figures[LIVE_BYTES]);
  EXPECT_EQUAL(0, collected(on(5)).figures[FREES]);
  EXPECT_EQUAL(1, collected(on(6)).figures[FREES]);
  EXPECT_EQUAL(1009, collected(on(6)).figures[FREED_BYTES]);
  EXPECT_EQUAL(70001, blocks_live_bytes());
  EXPECT_EQUAL(0, faults[SPACE_MALLOC].bits);
}

TEST("an address that is handed out twice ends the first block, as a missed free") {
  blocks_add(0x1000, 1009, on(5));
  blocks_add(0x1000, 13, on(6));
  EXPECT_EQUAL(0, collected(on(5)).figures[LIVE_BYTES]);
  EXPECT_EQUAL(13, blocks_live_bytes());
  EXPECT_EQUAL(FAULT_MISSED_FREE, faults[SPACE_MALLOC].bits);
  EXPECT_EQUAL(1, faults[SPACE_MALLOC].missed_frees);
}

TEST("a block that is being reallocated stays live while another gets its address") {
  blocks_add(0x1000, 1009, on(5));
  blocks_put_back(blocks_take(0x1000));
  struct block taken = blocks_take(0x1000);
  blocks_add(0x1000, 13, on(6));
  EXPECT_EQUAL(1022, blocks_live_bytes());
  blocks_free_taken(taken);
  EXPECT_EQUAL(13, blocks_live_bytes());
  EXPECT_EQUAL(0, faults[SPACE_MALLOC].bits);
}

TEST("a block that cannot be listed is counted as lost, and never as live") {
  blocks_add(0x2000, 1ULL << SIZE_BITS, on(5));
  out_of_pages = true;
  blocks_add(0x1000, 1009, on(5));
  blocks_free(0x1000);
  EXPECT_EQUAL(0, collected(on(5)).figures[ALLOCATIONS]);
  EXPECT_EQUAL(0, blocks_live_bytes());
  EXPECT_EQUAL(FAULT_TABLE_FULL, faults[SPACE_MALLOC].bits);
  EXPECT_EQUAL(2, faults[SPACE_MALLOC].lost);
}

TEST("a million blocks take at most 48 bytes each, and those are given back every time") {
  enum { BLOCKS = 1000000 };
  for (int round = 0; round < 2; round++) {
    uintptr_t stride = round == 0 ? 32 : 272;
    for (uintptr_t at = 1; at <= BLOCKS; at++) {
      blocks_add(at * stride, 24, on(5));
    }
    EXPECT(own_bytes <= 48L * BLOCKS);
    for (uintptr_t at = 1; at <= BLOCKS; at++) {
      blocks_free(at * stride);
    }
    blocks_trim();
    EXPECT(own_bytes <= 1 << 20);
  }
}
