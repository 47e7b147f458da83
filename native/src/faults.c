#include "faults.h"

struct faults faults[SPACES];

void fault_in_both_spaces(enum fault fault) {
  faults[SPACE_MALLOC].bits |= fault;
  faults[SPACE_MMAP].bits |= fault;
}

void fault_lost_call(enum space space, enum fault fault) {
  faults[space].bits |= fault;
  faults[space].lost++;
}

void fault_missed_free(enum space space) {
  faults[space].bits |= FAULT_MISSED_FREE;
  faults[space].missed_frees++;
}
