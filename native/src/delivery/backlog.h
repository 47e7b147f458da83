// The events of one thread that wait for their delivery, oldest first.
#pragma once

#include <stddef.h>

#include "delivery/delivery.h"

struct backlog {
  char *pages;
  size_t read;
  size_t written;
};

// Copies the event and its text. Returns false if there is no room.
bool backlog_add(struct backlog *backlog, const struct event *event);

// Returns the next event, which lasts until the next call, or NULL.
const struct event *backlog_take(struct backlog *backlog);

void backlog_destroy(struct backlog *backlog);

static inline bool backlog_is_empty(const struct backlog *backlog) { return backlog->written == 0; }
