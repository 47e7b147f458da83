#include "delivery/backlog.h"

#include <string.h>

#include "unit.h"

static struct backlog backlog;

static bool add(int64_t number) {
  char text[] = "abcdefghijklmnopq";
  struct event event = {.text = text, .text_bytes = number % sizeof text, .values = {number}};
  return backlog_add(&backlog, &event);
}

TEST("a backlog gives back its events in order, refuses them when full, and is then used again") {
  for (int round = 0; round < 2; round++) {
    int64_t added = 0;
    while (add(added)) {
      added++;
    }
    EXPECT(added > 200000);
    for (int64_t number = 0; number < added; number++) {
      const struct event *event = backlog_take(&backlog);
      EXPECT_EQUAL(number, event->values[0]);
      EXPECT_EQUAL(number % 18, event->text_bytes);
      EXPECT(memcmp(event->text, "abcdefghijklmnopq", event->text_bytes) == 0);
    }
    EXPECT(!backlog_take(&backlog) && backlog_is_empty(&backlog));
  }
}

TEST("a backlog that gets no memory refuses an event") {
  out_of_pages = true;
  EXPECT(!add(1) && !backlog_take(&backlog));
}
