#include "nvtx/names.h"

#include <stdio.h>
#include <string.h>

#include "faults.h"
#include "unit.h"

static void register_one(uint64_t *random) {
  char name[16];
  (void)snprintf(name, sizeof name, "name %u", random_below(random, 1000));
  uintptr_t handle = name_register(name);
  EXPECT(strcmp(name_registered(handle), name) == 0);
  EXPECT_EQUAL(handle, name_register(name));
}

TEST("threads that register the same names get the same handles") {
  threads_repeat(3, register_one);
  threads_await(10000);
  threads_stop();
  EXPECT_EQUAL(0, lost_events);
}

TEST("a name that finds no room is counted as lost, and earlier ones stay") {
  uintptr_t first = name_register("first");
  char name[16];
  int count = 0;
  do {
    (void)snprintf(name, sizeof name, "%d", count++);
  } while (name_register(name) != 0);
  EXPECT(count > 50000);
  EXPECT_EQUAL(1, lost_events);
  EXPECT_EQUAL(first, name_register("first"));
  EXPECT(!name_registered(0) && !name_registered(UINTPTR_MAX));
}

TEST("a wide character that is no character is replaced") {
  name_buffer buffer;
  const wchar_t wide[] = {0xD800, 0x110000, 0x7FF, 0x800, 0};
  EXPECT(strcmp(name_from_wide(wide, buffer), "\xEF\xBF\xBD\xEF\xBF\xBD\xDF\xBF\xE0\xA0\x80") == 0);
}
