#include "tally.h"

void tally_flush(struct tally *tally, struct tally_line *line) {
  if (line->holder != 0) {
    account_add(line->holder, tally->bank, line->figures);
    *line = (struct tally_line){0};
  }
}

void tally_move_to(struct tally *tally, int bank) {
  for (int at = 0; at < 1 << TALLY_BITS; at++) {
    tally_flush(tally, &tally->lines[at]);
  }
  tally->bank = bank;
}
