#include "faults.h"

struct faults faults[SPACES];
_Atomic int64_t lost_events;

void fault_in_all_spaces(enum fault fault) {
  for (int space = 0; space < SPACES; space++) {
    faults[space].bits |= fault;
  }
}

void fault_lost_call(enum space space, enum fault fault) {
  faults[space].bits |= fault;
  faults[space].lost++;
}

void fault_missed_free(enum space space) {
  faults[space].bits |= FAULT_MISSED_FREE;
  faults[space].missed_frees++;
}
