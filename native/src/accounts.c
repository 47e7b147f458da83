#include "accounts.h"

#include <stddef.h>

#include "numbering.h"

struct account {
  _Atomic int64_t banks[2][FIGURES];
  _Atomic int64_t failures;
  _Atomic int64_t last_failed_bytes;
};

enum { SLOT_BITS = 16 };

struct change changes[ACCOUNT_ROOM];
_Atomic int64_t failures;

static struct account accounts[ACCOUNT_ROOM];
static _Atomic uint64_t holders[ACCOUNT_ROOM];
static _Atomic uint32_t slots[1 << SLOT_BITS];
static struct numbering numbering = {.keys = holders, .slots = slots, .bits = SLOT_BITS};

static uint32_t number_of(holder_t holder) {
  uint32_t number = numbering_of(&numbering, holder, MOST_ACCOUNTS);
  return number ? number
                : numbering_of(&numbering, holder_on_path(holder, PATH_OTHER), ACCOUNT_ROOM);
}

static struct account *account_of(holder_t holder) {
  uint32_t number = number_of(holder);
  if (number == 0) {
    fault_lost_call(holder_space(holder), FAULT_TABLE_FULL);
  }
  return number ? &accounts[number - 1] : NULL;
}

holder_t account_holder(holder_t holder) {
  uint32_t number = number_of(holder);
  return number ? (holder_t)holders[number - 1] : 0;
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

uint32_t accounts_collect(int bank) {
  uint32_t count = numbering.count;
  for (uint32_t at = 0; at < count; at++) {
    struct account *account = &accounts[at];
    struct change *change = &changes[at];
    for (int figure = 0; figure < FIGURES; figure++) {
      change->figures[figure] += counter_take(&account->banks[bank][figure]);
    }
    change->failures += counter_take(&account->failures);
    change->last_failed_bytes = account->last_failed_bytes;
    // Read last: a new account is counted before it has its holder, but has no figures until then.
    change_set_holder(change, (holder_t)holders[at]);
  }
  return count;
}
