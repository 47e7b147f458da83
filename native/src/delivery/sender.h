// What is kept for each thread that has had an event.
#pragma once

#include <sys/types.h>

#include "delivery/backlog.h"

enum { MOST_COUNTED_DOMAINS = 16 };

// How many NVTX ranges of one domain are open.
struct open_ranges {
  uintptr_t domain;
  int count;
};

struct sender {
  pid_t id;
  // It is in Java on our behalf, so a further event comes from the agent's own work.
  bool delivering;
  // We attached it to the JVM, and its library does not know.
  bool attached;
  // It was detached with ranges open, which Java keeps under this record's address.
  bool has_ranges_kept;
  // Its backlog has events from under the loader's lock, where its path was this one.
  bool waits_for_loader;
  uint32_t path_in_loader;
  struct backlog backlog;
  struct open_ranges open[MOST_COUNTED_DOMAINS];
};

// The function is called on a thread that ends, with its record.
bool senders_start(void (*on_end)(void *sender));

// The calling thread's record, or NULL if it has none yet.
struct sender *sender_if_any(void);

// The same, but it makes one. Returns NULL if there is no memory.
struct sender *sender_of_thread(void);
