#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "driver.h"

// As a JNI library is loaded from a jar: its file is deleted straight away.
static void *load_copy(int number) {
  char name[32];
  snprintf(name, sizeof name, "libcopy%d.so", number);
  int from = open("liblazy.so", O_RDONLY);
  int to = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0700);
  EXPECT(sendfile(to, from, NULL, 1 << 24) > 0);
  close(from);
  close(to);
  void *library = load(name);
  unlink(name);
  return library;
}

TEST("a library's dependency is counted under its own name") {
  CALL(start_with("libdependent.so"), malloc, 1009);
  EXPECT_EQUAL(1009, live("liblazy.so"));
}

TEST("a library whose file was deleted before the start is counted") {
  void *library = load_copy(0);
  start();
  CALL(library, malloc, 1009);
  EXPECT_EQUAL(1009, live("libcopy0.so"));
}

TEST("a plugin that a library finds by its $ORIGIN is counted, and so is the plugin's dependency") {
  skip_on_musl("dlopen ignores its caller's search path");
  void *library = start_with("librelro.so");
  void *dlsym_caller = look_up(library, "call_dlsym");
  word plugin = CALL(library, dlopen, "libplugin.so", RTLD_LAZY);
  EXPECT(plugin);
  APPLY(APPLY(dlsym_caller, plugin, "call_malloc"), 1009);
  EXPECT_EQUAL(1009, live("liblazy.so"));
}

TEST("a global plugin that a library reaches by RTLD_DEFAULT is counted") {
  void *dlsym_caller = look_up(start_with("librelro.so"), "call_dlsym");
  load_with("libvariables.so", RTLD_LAZY | RTLD_GLOBAL);
  APPLY(APPLY(dlsym_caller, RTLD_DEFAULT, "call_malloc"), 1009);
  EXPECT_EQUAL(1009, live("libvariables.so"));
}

TEST("RTLD_DEFAULT and RTLD_NEXT are still answered from the caller's place") {
  skip_on_musl("these search the global scope only");
  void *library = start_with("libmarked.so");
  EXPECT_EQUAL(dlsym(library, "marker"), CALL(library, dlsym, RTLD_DEFAULT, "marker"));
  EXPECT_EQUAL(dlsym(load("liblazy.so"), "call_free"),
               CALL(library, dlsym, RTLD_NEXT, "call_free"));
}

TEST("a lookup that patches leaves errno and dlerror as the real one would") {
  void *dlsym_caller = look_up(start_with("librelro.so"), "call_dlsym");
  void *library = load("libvariables.so");
  errno = EDOM;
  EXPECT(APPLY(dlsym_caller, library, "call_malloc"));
  EXPECT_EQUAL(EDOM, errno);
  EXPECT(!dlerror());
  EXPECT(!APPLY(dlsym_caller, load("liblazy.so"), "no_such_function"));
  const char *message = dlerror();
  EXPECT(message && strstr(message, "no_such_function"));
}

TEST("a lookup beneath a constructor does not run other constructors out of turn") {
  CALL(start_with("liblazy.so"), free, 0);
  EXPECT_EQUAL(1, *(int *)look_up(load("libstages.so"), "second_ran_in_turn"));
}

TEST("a library unloads, its blocks outlive it, and it is patched again at the same address") {
  skip_on_musl("nothing is ever unloaded");
  start();
  int repeats = 0;
  void *last = NULL;
  for (int round = 1; round <= 10; round++) {
    void *library = load("liblazy.so");
    void *address = look_up(library, "call_malloc");
    APPLY(address, 1009);
    repeats += address == last;
    last = address;
    dlclose(library);
    EXPECT(!dlopen("./liblazy.so", RTLD_LAZY | RTLD_NOLOAD));
    EXPECT_EQUAL(round * 1009, live("liblazy.so"));
  }
  if (repeats == 0) {
    skip("no address was used twice");
  }
}

static _Atomic int64_t cycles;

static void load_use_and_unload(uint64_t *random) {
  static const char *const names[] = {"liblazy.so", "librelro.so", "libnoplt.so",
                                      "libdependent.so"};
  void *library = load(names[random_below(random, 4)]);
  CALL(library, free, CALL(library, malloc, 1009));
  cycles++;
  dlclose(library);
}

TEST("no call is missed while threads load and unload libraries and patches are checked") {
  start();
  threads_repeat(3, load_use_and_unload);
  for (int check = 0; check < 200; check++) {
    threads_await(10);
    look_up(RTLD_DEFAULT, "getpid");
    TRACKER(checkPatches, 0);
  }
  threads_stop();
  EXPECT_EQUAL(cycles * 1009, total(SPACE_MALLOC, NULL).figures[ALLOCATED_BYTES]);
  EXPECT_EQUAL(0, live(NULL));
}

TEST("libraries past the limit count as (other), and their frees are still seen") {
  void *first = start_with("liblazy.so");
  word block = CALL(first, malloc, 13);
  void *last = NULL;
  for (int number = 0; number < 300; number++) {
    last = load_copy(number);
  }
  CALL(last, free, block);
  CALL(last, malloc, 1009);
  EXPECT_EQUAL(0, live("liblazy.so"));
  EXPECT_EQUAL(1009, live("(other)"));
}
