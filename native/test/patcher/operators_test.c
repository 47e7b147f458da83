#include <stdio.h>

#include "driver.h"

static void *start_with_cxx(const char *name) {
  skip_on_musl("there is no C++ library for it here");
  return start_with(name);
}

static void expect_every_form_counted(void *library) {
  static const struct {
    const char *new_types;
    const char *delete_types;
    bool sized;
  } forms[] = {
      {"m", "Pv", false},
      {"m", "Pvm", true},
      {"mRKSt9nothrow_t", "PvRKSt9nothrow_t", false},
      {"mSt11align_val_t", "PvSt11align_val_t", false},
      {"mSt11align_val_t", "PvmSt11align_val_t", true},
      {"mSt11align_val_tRKSt9nothrow_t", "PvSt11align_val_tRKSt9nothrow_t", false},
  };
  enum { ALIGNMENT = 256, CALLS = 6 * 2 * 2 };
  for (int at = 0; at < CALLS; at++) {
    bool array = at % 2;
    word bytes = at / 2 % 2 ? 0 : 1009;
    char name[64];
    snprintf(name, sizeof name, "call__Zn%c%s", array ? 'a' : 'w', forms[at / 4].new_types);
    word block = APPLY(look_up(library, name), bytes, ALIGNMENT);
    EXPECT_EQUAL(bytes, live("liboperators.so"));
    EXPECT_EQUAL(at + 1, total(SPACE_MALLOC, NULL).figures[ALLOCATIONS]);
    snprintf(name, sizeof name, "call__Zd%c%s", array ? 'a' : 'l', forms[at / 4].delete_types);
    APPLY(look_up(library, name), block, forms[at / 4].sized ? bytes : ALIGNMENT, ALIGNMENT);
    EXPECT_EQUAL(0, total(SPACE_MALLOC, NULL).figures[LIVE_COUNT]);
  }
}

TEST("every form of new and delete is counted once, for its caller, with the size asked") {
  expect_every_form_counted(start_with_cxx("liboperators.so"));
}

TEST("every form of new and delete is counted where the C++ library is global") {
  skip_on_musl("there is no C++ library for it here");
  EXPECT(dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_GLOBAL));
  expect_every_form_counted(start_with("liboperators.so"));
}

TEST("bad_alloc passes through the hook as one failure, and later calls are counted rightly") {
  void *library = start_with_cxx("liboperators.so");
  EXPECT_EQUAL(1, CALL(library, new_and_catch, TOO_MUCH));
  // A preloaded allocator's operator throws without a call that any hook sees fail.
  int thrown = has_preloaded_allocator() ? 0 : 1;
  EXPECT_EQUAL(thrown, total(SPACE_MALLOC, NULL).failures);
  EXPECT_EQUAL(thrown * TOO_MUCH, total(SPACE_MALLOC, "liboperators.so").last_failed_bytes);
  EXPECT_EQUAL(0, CALL(library, _ZnwmRKSt9nothrow_t, TOO_MUCH));
  EXPECT_EQUAL(thrown + 1, total(SPACE_MALLOC, NULL).failures);
  CALL(load("liblazy.so"), malloc, 1009);
  EXPECT_EQUAL(1009, live("liblazy.so"));
}

TEST("a library with a C++ library linked into it is counted once") {
  void *library = start_with_cxx("libstatic.so");
  word block = CALL(library, _Znam, 1009);
  EXPECT_EQUAL(1009, live("libstatic.so"));
  EXPECT_EQUAL(1009, live(NULL));
  CALL(library, _ZdaPv, block);
  EXPECT_EQUAL(0, live(NULL));
}

static void expect_own_new_kept(void *library) {
  word block = CALL(library, own_new, 13);
  EXPECT_EQUAL(4099, live("libownnew.so"));
  CALL(library, own_delete, block);
  EXPECT_EQUAL(0, live(NULL));
}

static void skip_if_new_is_preloaded(void) {
  if (has_preloaded_allocator()) {
    skip("the allocator's operators come first");
  }
}

TEST("a library's own operator new counts as what it asks of malloc") {
  skip_if_new_is_preloaded();
  expect_own_new_kept(start_with("libownnew.so"));
}

TEST("a dependency gets the operator new of the library that brought it in, after any scan") {
  skip_if_new_is_preloaded();
  void *library = start_with_cxx("libreplacing.so");
  look_up(library, "call_own_new");
  dlclose(load("liblazy.so"));
  APPLY(look_up(library, "call_new_and_catch"), 13);
  EXPECT_EQUAL(4099, total(SPACE_MALLOC, NULL).figures[FREED_BYTES]);
}

TEST("a chunk that another library's operator new takes for a small block counts in full") {
  skip_if_new_is_preloaded();
  start_with_cxx("libjvm.so");
  load_with("libownnew.so", RTLD_NOW | RTLD_GLOBAL);
  CALL(load("liboperators.so"), _Znwm, 13);
  EXPECT_EQUAL(4099, live("liboperators.so"));
}

#ifdef RTLD_DEEPBIND
TEST("a library loaded with RTLD_DEEPBIND keeps its own operator new") {
  skip_if_new_is_preloaded();
  EXPECT(dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_GLOBAL));
  start();
  expect_own_new_kept(load_with("libownnew.so", RTLD_LAZY | RTLD_DEEPBIND));
}
#endif
