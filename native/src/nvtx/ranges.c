#include "nvtx/ranges.h"

#include <string.h>

#include "delivery/delivery.h"
#include "delivery/sender.h"

// What NVTX returns when no tool follows its ranges.
enum { NO_TRACKING = -2 };

static _Atomic uint64_t last_id;

static struct event named(enum event_kind kind, uint64_t subject, const char *name) {
  const char *text = name && name[0] ? name : "(unnamed)";
  return (struct event){.kind = kind,
                        .text = text,
                        .text_bytes = (uint32_t)strnlen(text, MOST_TEXT_BYTES),
                        .values = {(int64_t)subject}};
}

// The thread's count for a domain. It takes over a place whose ranges have all ended.
static struct open_ranges *count_for(uintptr_t domain) {
  struct sender *sender = sender_if_any();
  struct open_ranges *spare = NULL;
  for (int at = 0; sender && at < MOST_COUNTED_DOMAINS; at++) {
    if (sender->open[at].domain == domain) {
      return &sender->open[at];
    }
    spare = sender->open[at].count == 0 && !spare ? &sender->open[at] : spare;
  }
  if (spare) {
    spare->domain = domain;
  }
  return spare;
}

// Java knows the level, also of a virtual thread that has changed its carrier. The thread's own
// count answers while the event waits.
static int level_after(uintptr_t domain, int32_t answer, bool pushed) {
  struct open_ranges *open = count_for(domain);
  if (!open) {
    return answer == NOT_DELIVERED ? NO_TRACKING : answer;
  }
  int level = answer != NOT_DELIVERED ? answer : open->count - !pushed;
  open->count = level < 0 ? 0 : level + pushed;
  return level;
}

int range_push(uintptr_t domain, const char *name) {
  return level_after(domain, deliver(named(EVENT_PUSH, domain, name)), true);
}

int range_pop(uintptr_t domain) {
  struct event event = {.kind = EVENT_POP, .values = {(int64_t)domain}};
  return level_after(domain, deliver(event), false);
}

uint64_t range_start(const char *name) {
  uint64_t id = ++last_id;
  deliver(named(EVENT_START, id, name));
  return id;
}

void range_end(uint64_t id) { deliver((struct event){.kind = EVENT_END, .values = {(int64_t)id}}); }
