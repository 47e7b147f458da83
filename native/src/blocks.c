#include "blocks.h"

#include "lock.h"
#include "sites/sites.h"
#include "sites/walker.h"
#include "tally.h"
#include "thread.h"

// A block's allocation and its free are counted in one shard, so no collection sees the free alone.
struct shard {
  _Alignas(64) struct lock lock;
  struct block_table table;
  uint64_t random;
  struct tally tally;
};

enum { SHARD_BITS = 8, REGION_BITS = 18 };

static struct shard shards[1 << SHARD_BITS];

// Neighbours share a shard. Allocators give each thread regions of its own, so threads seldom meet.
static struct shard *lock_shard(uintptr_t address) {
  struct shard *shard =
      &shards[(address >> REGION_BITS) * 0x9E3779B97F4A7C15U >> (64 - SHARD_BITS)];
  if (!lock_take(&shard->lock)) {
    fault_lost_call(SPACE_MALLOC, FAULT_LOCKED);
    return NULL;
  }
  return shard;
}

holder_t block_holder(struct block block) {
  return block.sampled ? sites_holder(block.owner) : block.owner;
}

// The two functions for samples stay apart, so that the hooks' usual path is short.
__attribute__((noinline, cold)) static void end_sample(struct block block) {
  sites_hold(block.owner, -1, block.bytes, block.bytes);
}

static void count_free(struct shard *shard, struct block block, uint32_t path) {
  if (block.sampled) {
    end_sample(block);
  }
  tally_free(&shard->tally, block_holder(block), path, block.bytes);
}

static bool list(struct shard *shard, struct block block) {
  struct block stale;
  if (!block_table_put(&shard->table, block, &stale)) {
    fault_lost_call(SPACE_MALLOC, FAULT_TABLE_FULL);
    return false;
  }
  if (stale.address != 0) {
    fault_missed_free(SPACE_MALLOC);
    count_free(shard, stale, holder_path(block_holder(stale)));
  }
  return true;
}

// Releases the shard, and returns whether the block is listed.
static bool add(struct shard *shard, struct block block, holder_t holder) {
  bool listed = list(shard, block);
  if (listed) {
    tally_allocation(&shard->tally, holder, block.bytes);
  }
  lock_release(&shard->lock);
  return listed;
}

// A walk takes too long to hold a lock through. Nobody can free the block before this returns.
__attribute__((noinline, cold)) static void add_sampled(uintptr_t address, uint64_t bytes,
                                                        holder_t holder, int level) {
  sample_t sample = sites_take(holder, level, bytes);
  struct block block = block_of(address, bytes, sample != 0, sample ? sample : holder);
  struct shard *shard = lock_shard(address);
  if (shard && add(shard, block, holder)) {
    sites_allocate(sample, bytes);
  }
}

void blocks_add(uintptr_t address, uint64_t bytes, holder_t holder) {
  if (bytes >> SIZE_BITS) {
    fault_lost_call(SPACE_MALLOC, FAULT_TABLE_FULL);
    return;
  }
  struct shard *shard = lock_shard(address);
  if (!shard) {
    return;
  }
  int level = sampler_level(SPACE_MALLOC);
  if (sampler_takes(level, bytes, &shard->random, address) && walker_can_walk()) {
    lock_release(&shard->lock);
    add_sampled(address, bytes, holder, level);
  } else {
    add(shard, block_of(address, bytes, false, holder), holder);
  }
}

void blocks_free(uintptr_t address) {
  struct shard *shard = address ? lock_shard(address) : NULL;
  if (shard) {
    struct block block = block_table_remove(&shard->table, address);
    if (block.address != 0) {
      count_free(shard, block, thread_freeing_path());
    }
    lock_release(&shard->lock);
  }
}

struct block blocks_take(uintptr_t address) {
  struct block block = {0};
  struct shard *shard = address ? lock_shard(address) : NULL;
  if (shard) {
    block = block_table_remove(&shard->table, address);
    lock_release(&shard->lock);
  }
  return block;
}

void blocks_put_back(struct block taken) {
  struct shard *shard = lock_shard(taken.address);
  if (shard) {
    list(shard, taken);
    lock_release(&shard->lock);
  }
}

void blocks_free_taken(struct block taken) {
  struct shard *shard = lock_shard(taken.address);
  if (shard) {
    count_free(shard, taken, thread_freeing_path());
    lock_release(&shard->lock);
  }
}

int64_t blocks_live_bytes(void) {
  int64_t bytes = 0;
  for (int at = 0; at < 1 << SHARD_BITS; at++) {
    bytes += tally_live_bytes(&shards[at].tally);
  }
  return bytes;
}

void blocks_move_to(int bank) {
  for (int at = 0; at < 1 << SHARD_BITS; at++) {
    if (lock_take(&shards[at].lock)) {
      tally_move_to(&shards[at].tally, bank);
      lock_release(&shards[at].lock);
    } else {
      fault_lost_call(SPACE_MALLOC, FAULT_LOCKED);
    }
  }
}

void blocks_trim(void) {
  for (int at = 0; at < 1 << SHARD_BITS; at++) {
    if (lock_try(&shards[at].lock)) {
      block_table_trim(&shards[at].table);
      lock_release(&shards[at].lock);
    }
  }
}
