// NVTX is a set of headers, so each library has a copy of its own. At its first call a copy opens
// the tool's library, and hands it tables of function pointers to fill in. The numbers and layouts
// here are that interface's, which stay the same from NVTX 2 on.
#include <stddef.h>

#include "nvtx/names.h"
#include "nvtx/ranges.h"

typedef void (*function)(void);

struct callbacks {
  size_t size;
  int (*table_of_module)(int module, function ***table, unsigned *count);
};

enum { CALLBACKS = 1, CORE = 1, DOMAINS = 5 };
enum { MESSAGE_NARROW = 1, MESSAGE_WIDE = 2, MESSAGE_REGISTERED = 3 };

struct attributes {
  uint16_t version;
  uint16_t size;
  char category_colour_and_payload[28];
  int32_t message_type;
  const void *message;
};

static const char *message_of(const struct attributes *attributes, name_buffer buffer) {
  if (!attributes || attributes->size < sizeof *attributes) {
    return NULL;
  }
  switch (attributes->message_type) {
    case MESSAGE_NARROW:
      return attributes->message;
    case MESSAGE_WIDE:
      return name_from_wide(attributes->message, buffer);
    case MESSAGE_REGISTERED:
      return name_registered((uintptr_t)attributes->message);
    default:
      return NULL;
  }
}

static int push_in_domain(uintptr_t domain, const struct attributes *attributes) {
  name_buffer buffer;
  return range_push(domain, message_of(attributes, buffer));
}

static int push_attributes(const struct attributes *attributes) {
  return push_in_domain(0, attributes);
}

static int push_narrow(const char *name) { return range_push(0, name); }

static int push_wide(const wchar_t *name) {
  name_buffer buffer;
  return range_push(0, name_from_wide(name, buffer));
}

static int pop(void) { return range_pop(0); }

static uint64_t start_attributes(const struct attributes *attributes) {
  name_buffer buffer;
  return range_start(message_of(attributes, buffer));
}

static uint64_t start_in_domain(uintptr_t domain, const struct attributes *attributes) {
  (void)domain;
  return start_attributes(attributes);
}

static uint64_t start_wide(const wchar_t *name) {
  name_buffer buffer;
  return range_start(name_from_wide(name, buffer));
}

static void end_in_domain(uintptr_t domain, uint64_t id) {
  (void)domain;
  range_end(id);
}

static uintptr_t create_domain_wide(const wchar_t *name) {
  name_buffer buffer;
  return name_register(name_from_wide(name, buffer));
}

static uintptr_t register_narrow(uintptr_t domain, const char *name) {
  (void)domain;
  return name_register(name);
}

static uintptr_t register_wide(uintptr_t domain, const wchar_t *name) {
  (void)domain;
  return create_domain_wide(name);
}

// What is not listed, such as marks and the names of threads, does nothing.
static const struct {
  int module;
  unsigned place;
  function callback;
} entries[] = {
    {CORE, 4, (function)start_attributes},    {CORE, 5, (function)range_start},
    {CORE, 6, (function)start_wide},          {CORE, 7, (function)range_end},
    {CORE, 8, (function)push_attributes},     {CORE, 9, (function)push_narrow},
    {CORE, 10, (function)push_wide},          {CORE, 11, (function)pop},
    {DOMAINS, 2, (function)start_in_domain},  {DOMAINS, 3, (function)end_in_domain},
    {DOMAINS, 4, (function)push_in_domain},   {DOMAINS, 5, (function)range_pop},
    {DOMAINS, 10, (function)register_narrow}, {DOMAINS, 11, (function)register_wide},
    {DOMAINS, 12, (function)name_register},   {DOMAINS, 13, (function)create_domain_wide},
};

JNIEXPORT int InitializeInjectionNvtx2(const void *(*export_table)(uint32_t id)) {
  const struct callbacks *callbacks = export_table(CALLBACKS);
  if (!callbacks || callbacks->size < sizeof *callbacks) {
    return 0;
  }
  for (size_t at = 0; at < sizeof entries / sizeof entries[0]; at++) {
    function **table = NULL;
    unsigned count = 0;
    if (callbacks->table_of_module(entries[at].module, &table, &count) &&
        entries[at].place < count && table[entries[at].place]) {
      *table[entries[at].place] = entries[at].callback;
    }
  }
  return 1;
}
