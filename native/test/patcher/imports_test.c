#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "driver.h"

static void expect_counted(void *library, const char *name) {
  word block = CALL(library, malloc, 1009);
  EXPECT_EQUAL(1009, live(name));
  CALL(library, free, block);
  EXPECT_EQUAL(0, live(name));
}

TEST("calls through slots that the loader has yet to bind are counted") {
  expect_counted(start_with("liblazy.so"), "liblazy.so");
}

TEST("a library that was in use before the start is counted, and its older blocks are ignored") {
  void *library = load("liblazy.so");
  word older = CALL(library, malloc, 13);
  CALL(library, free, 0);
  start();
  CALL(library, free, older);
  EXPECT_EQUAL(0, total(SPACE_MALLOC, NULL).figures[FREES]);
  expect_counted(library, "liblazy.so");
}

TEST("calls that skip the stubs are counted") {
  expect_counted(start_with("libnoplt.so"), "libnoplt.so");
}

TEST("calls through variables are counted") {
  expect_counted(start_with("libvariables.so"), "libvariables.so");
}

TEST("a variable that the library has changed keeps its value") {
  void *library = load("libvariables.so");
  void **variable = dlsym(library, "allocate");
  *variable = (void *)labs;
  start();
  EXPECT(*variable == (void *)labs);
}

TEST("the address of free is the same in every library") {
  void *one = start_with("libvariables.so");
  void *other = load("libvariables2.so");
  EXPECT_EQUAL(CALL(one, address_of_free, 0), CALL(other, address_of_free, 0));
  EXPECT_EQUAL(CALL(one, address_of_free, 0), *(word *)look_up(other, "release"));
}

// A fully protected library's imports follow its dynamic section.
static word *protected_slot_of(void *library, void *target) {
  struct link_map *map = NULL;
  EXPECT_EQUAL(0, dlinfo(library, RTLD_DI_LINKMAP, &map));
  word *slot = (word *)map->l_ld;
  while (*slot != (word)target) {
    slot++;
  }
  return slot;
}

static void unprotect(const word *slot) {
  EXPECT_EQUAL(
      0, mprotect((void *)((word)slot & -page_bytes()), page_bytes(), PROT_READ | PROT_WRITE));
}

static bool is_writable(word *slot) {
  int ends[2];
  EXPECT(pipe(ends) == 0 && write(ends[1], slot, sizeof *slot) > 0);
  return read(ends[0], slot, sizeof *slot) > 0;
}

TEST("imports under full RELRO are patched, and are read-only again afterwards") {
  void *library = load("librelro.so");
  word *slot = protected_slot_of(library, (void *)malloc);
  EXPECT(!is_writable(slot));
  start();
  expect_counted(library, "librelro.so");
  EXPECT(!is_writable(slot));
}

TEST("imports that another tool has made writable stay writable") {
  word *slot = protected_slot_of(load("librelro.so"), (void *)malloc);
  unprotect(slot);
  start();
  EXPECT(*slot != (word)malloc && is_writable(slot));
}

static void *other_tools_malloc(size_t bytes) { return malloc(bytes); }

// Returns the slot, for a test to overwrite.
static word *start_with_open_slot(void) {
  word *slot = protected_slot_of(load("librelro.so"), (void *)malloc);
  start();
  unprotect(slot);
  expected_faults = FAULT_OVERWRITTEN;
  return slot;
}

TEST("a slot that another tool overwrites is noticed at the next check") {
  *start_with_open_slot() = (word)other_tools_malloc;
}

TEST("a slot that another tool restores is noticed, although a load gets it patched again") {
  *start_with_open_slot() = (word)malloc;
  expect_counted(load("liblazy.so"), "liblazy.so");
}

TEST("a slot that another tool took first is left to it, and noticed") {
  word *slot = protected_slot_of(load("librelro.so"), (void *)malloc);
  unprotect(slot);
  *slot = (word)other_tools_malloc;
  start();
  EXPECT_EQUAL(other_tools_malloc, *slot);
  expected_faults = FAULT_OVERWRITTEN;
}

#ifdef RTLD_DEEPBIND
TEST("a library loaded with RTLD_DEEPBIND keeps the C library's malloc, and is counted") {
  start();
  void *library = load_with("librelro.so", RTLD_LAZY | RTLD_DEEPBIND);
  expect_counted(library, "librelro.so");
  APPLY(dlsym(library, "free"), CALL(library, malloc, 13));
}

TEST("a library loaded with RTLD_DEEPBIND keeps its own malloc, and is reported as not covered") {
  start();
  void *library = load_with("libownmalloc.so", RTLD_LAZY | RTLD_DEEPBIND);
  EXPECT_EQUAL(dlsym(library, "pool"), CALL(library, malloc, 13));
  expected_faults = FAULT_UNPATCHED;
}

TEST("a library loaded with RTLD_DEEPBIND frees with the allocator that its dependency uses") {
  start();
  void *library = load_with("libdeep.so", RTLD_LAZY | RTLD_DEEPBIND);
  CALL(library, free, CALL(load("librelro.so"), malloc, 1009));
  expected_faults = has_preloaded_allocator() ? FAULT_UNPATCHED : 0;
}
#endif
