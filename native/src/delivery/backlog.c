#include "delivery/backlog.h"

#include <string.h>

#include "pages.h"

// Room for some 200,000 events. Only the first pages stay resident once those are delivered.
enum { BYTES = 16 << 20, KEPT_BYTES = 64 << 10 };

static size_t size_of(const struct event *event) {
  size_t step = _Alignof(struct event);
  return sizeof *event + (event->text_bytes + step - 1) / step * step;
}

bool backlog_add(struct backlog *backlog, const struct event *event) {
  backlog->pages = backlog->pages ? backlog->pages : pages_map(BYTES);
  if (!backlog->pages || backlog->written + size_of(event) > BYTES) {
    return false;
  }
  struct event *copy = (void *)(backlog->pages + backlog->written);
  *copy = *event;
  if (event->text) {
    copy->text = memcpy(copy + 1, event->text, event->text_bytes);
  }
  backlog->written += size_of(event);
  return true;
}

const struct event *backlog_take(struct backlog *backlog) {
  if (backlog->read < backlog->written) {
    const struct event *event = (void *)(backlog->pages + backlog->read);
    backlog->read += size_of(event);
    return event;
  }
  if (backlog->written > KEPT_BYTES) {
    pages_clear(backlog->pages + KEPT_BYTES, backlog->written - KEPT_BYTES);
  }
  backlog->read = backlog->written = 0;
  return NULL;
}

void backlog_destroy(struct backlog *backlog) {
  if (backlog->pages) {
    pages_unmap(backlog->pages, BYTES);
  }
}
