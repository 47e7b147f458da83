#include "accounts.h"

#include <stdatomic.h>
#include <stddef.h>

struct account {
  _Atomic holder_t holder;
  _Atomic int64_t banks[2][FIGURES];
  _Atomic int64_t failures;
  _Atomic int64_t last_failed_bytes;
};

enum { INDEX_BITS = 16 };

struct change changes[ACCOUNT_ROOM];
_Atomic int64_t failures;

static struct account accounts[ACCOUNT_ROOM];
static _Atomic uint32_t account_count;
// Open addressing by holder. An entry is an account's position plus 1, and is never removed.
static _Atomic uint32_t account_index[1 << INDEX_BITS];

// Returns the entry for a new account, or 0 past the limit.
static uint32_t create(holder_t holder) {
  uint32_t limit = holder_path(holder) == PATH_OTHER ? ACCOUNT_ROOM : MOST_ACCOUNTS;
  uint32_t count = account_count;
  do {
    if (count >= limit) {
      return 0;
    }
  } while (!atomic_compare_exchange_weak(&account_count, &count, count + 1));
  accounts[count].holder = holder;
  return count + 1;
}

// Of two threads that create a holder's account at once, one leaves its own unused.
static struct account *find(holder_t holder) {
  uint32_t created = 0;
  for (uint32_t at = holder * 0x9E3779B1U >> (32 - INDEX_BITS);;
       at = (at + 1) % (1U << INDEX_BITS)) {
    uint32_t entry = account_index[at];
    if (entry == 0) {
      created = created ? created : create(holder);
      if (created == 0) {
        return NULL;
      }
      if (atomic_compare_exchange_strong(&account_index[at], &entry, created)) {
        entry = created;
      }
    }
    if (accounts[entry - 1].holder == holder) {
      return &accounts[entry - 1];
    }
  }
}

static struct account *account_of(holder_t holder) {
  struct account *account = find(holder);
  account = account ? account : find(holder_on_path(holder, PATH_OTHER));
  if (!account) {
    fault_lost_call(holder_space(holder), FAULT_TABLE_FULL);
  }
  return account;
}

void account_add(holder_t holder, int bank, const int64_t figures[FIGURES]) {
  struct account *account = account_of(holder);
  for (int figure = 0; account && figure < FIGURES; figure++) {
    if (figures[figure] != 0) {
      account->banks[bank][figure] += figures[figure];
    }
  }
}

void account_fail(holder_t holder, uint64_t bytes) {
  struct account *account = account_of(holder);
  if (account) {
    account->last_failed_bytes = bytes > INT64_MAX ? INT64_MAX : (int64_t)bytes;
    account->failures++;
    failures++;
  }
}

static int64_t take(_Atomic int64_t *counter) { return *counter ? atomic_exchange(counter, 0) : 0; }

uint32_t accounts_collect(int bank) {
  uint32_t count = account_count;
  for (uint32_t at = 0; at < count; at++) {
    struct account *account = &accounts[at];
    struct change *change = &changes[at];
    for (int figure = 0; figure < FIGURES; figure++) {
      change->figures[figure] += take(&account->banks[bank][figure]);
    }
    change->failures += take(&account->failures);
    change->last_failed_bytes = account->last_failed_bytes;
    // Read last: a new account is counted before it has its holder, but has no figures until then.
    holder_t holder = account->holder;
    change->space = holder_space(holder);
    change->library = holder_library(holder);
    change->path = holder_path(holder);
  }
  return count;
}
