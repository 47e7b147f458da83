#include "delivery/delivery.h"

void deliver_call(enum event_kind kind, int64_t first, int64_t second, int64_t third,
                  int64_t fourth) {
  (void)kind, (void)first, (void)second, (void)third, (void)fourth;
}
