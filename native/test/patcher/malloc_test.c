#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"

TEST("malloc's kin are each counted once, with the size that was asked") {
  void *library = start_with("liblazy.so");
  word aligned = 0;
  EXPECT_EQUAL(0, (int)CALL(library, posix_memalign, &aligned, 256, 70001));
  word blocks[] = {aligned,
                   CALL(library, calloc, 7, 1009),
                   CALL(library, aligned_alloc, 64, 640),
                   CALL(library, realloc, 0, 13),
                   CALL(library, strdup, "seven"),
                   CALL(library, strndup, "seven", 2)};
  EXPECT_EQUAL(70001 + 7063 + 640 + 13 + 6 + 3, live(NULL));
  EXPECT_EQUAL(6, total(SPACE_MALLOC, "liblazy.so").figures[ALLOCATIONS]);
  EXPECT(strcmp((char *)blocks[5], "se") == 0);
  errno = EDOM;
  for (int at = 0; at < 6; at++) {
    CALL(library, free, blocks[at]);
  }
  EXPECT_EQUAL(EDOM, errno);
  EXPECT_EQUAL(0, live(NULL));
}

TEST("a failed request is counted and sets errno, and a failed realloc keeps its block") {
  void *library = start_with("liblazy.so");
  word block = CALL(library, realloc, CALL(library, malloc, 13), 1009);
  errno = 0;
  EXPECT_EQUAL(0, CALL(library, malloc, TOO_MUCH));
  EXPECT_EQUAL(ENOMEM, errno);
  EXPECT_EQUAL(0, CALL(library, calloc, TOO_MUCH, TOO_MUCH));
  EXPECT_EQUAL(0, CALL(library, realloc, block, TOO_MUCH));
  EXPECT_EQUAL(3, total(SPACE_MALLOC, "liblazy.so").failures);
  EXPECT_EQUAL(TOO_MUCH, total(SPACE_MALLOC, "liblazy.so").last_failed_bytes);
  EXPECT_EQUAL(1009, live(NULL));
  CALL(library, free, block);
  EXPECT_EQUAL(0, live(NULL));
}

TEST("a block that the C library reallocates stays with its library") {
  void *library = start_with("liblazy.so");
  static char text[5000];
  memset(text, 'x', sizeof text);
  size_t bytes = 13;
  char *line = (char *)CALL(library, malloc, bytes);
  EXPECT_EQUAL(sizeof text, getline(&line, &bytes, fmemopen(text, sizeof text, "r")));
  EXPECT_EQUAL(bytes, live("liblazy.so"));
  CALL(library, free, line);
  EXPECT_EQUAL(0, live(NULL));
}

TEST("a block that the C library frees is no longer live") {
  void *library = start_with("liblazy.so");
  // Few of its functions free a block that they are given.
  char **paths = (char **)CALL(library, calloc, 2, sizeof(char *));
  globfree(&(glob_t){.gl_pathv = paths});
  EXPECT_EQUAL(0, live(NULL));
}

TEST("the JVM's own blocks are not counted, but its frees of other blocks are") {
  void *library = start_with("liblazy.so");
  CALL(jvm, realloc, CALL(jvm, malloc, 13), 70001);
  map_pages(jvm, 1);
  CALL(jvm, free, CALL(library, malloc, 1009));
  EXPECT_EQUAL(1, total(SPACE_MALLOC, NULL).figures[ALLOCATIONS]);
  EXPECT_EQUAL(0, live(NULL) + mapped(NULL));
}

TEST("malloc and free that the JVM looks up by name are counted for FFM") {
  void *library = start_with("liblazy.so");
  word block = APPLY(look_up(RTLD_DEFAULT, "malloc"), 1009);
  EXPECT_EQUAL(1009, live("(FFM)"));
  APPLY(look_up(RTLD_DEFAULT, "free"), block);
  EXPECT_EQUAL(0, live(NULL));
  EXPECT_EQUAL(malloc, CALL(library, dlsym, RTLD_DEFAULT, "malloc"));
}

TEST("a free that a library looks up by name is seen") {
  void *library = start_with("liblazy.so");
  void *scope = has_preloaded_allocator() ? dlopen(NULL, RTLD_LAZY) : RTLD_DEFAULT;
  word block = CALL(library, malloc, 1009);
  APPLY(CALL(library, dlsym, scope, "free"), block);
  EXPECT_EQUAL(0, live(NULL));
}

TEST("a thread's path holds its blocks, a new thread has none, and no stack is counted") {
  void *library = start_with("liblazy.so");
  TRACKER(setPath, PATH_EXCLUDED);
  CALL(library, malloc, 70001);
  TRACKER(setPath, 7);
  CALL(library, malloc, 1009);
  pthread_t thread = 0;
  EXPECT_EQUAL(
      0, (int)CALL(library, pthread_create, &thread, NULL, look_up(library, "call_malloc"), 13));
  pthread_join(thread, NULL);
  EXPECT_EQUAL(1009, total_on_path(SPACE_MALLOC, NULL, 7).figures[LIVE_BYTES]);
  EXPECT_EQUAL(13, total_on_path(SPACE_MALLOC, NULL, PATH_UNSCOPED).figures[LIVE_BYTES]);
  EXPECT_EQUAL(1022, live(NULL));
  EXPECT_EQUAL(0, mapped(NULL));
}

TEST("a free that no hook saw is noticed when its address is handed out again") {
  void *allocate = look_up(start_with("liblazy.so"), "call_malloc");
  for (int round = 0; round < 1000; round++) {
    free((void *)APPLY(allocate, 1009));
  }
  EXPECT_EQUAL((1000 - TRACKER(missedFrees, SPACE_MALLOC)) * 1009, live(NULL));
  expected_faults = FAULT_MISSED_FREE;
}

TEST("glibc tells how much of its arenas and of its own mappings is in use") {
  void *library = start_with("liblazy.so");
  const int64_t *usage = (const int64_t *)TRACKER(mallocUsage, 0);
  EXPECT_EQUAL(dlsym(RTLD_DEFAULT, "mallinfo2") && !has_preloaded_allocator(), usage != NULL);
  if (usage) {
    int64_t before[] = {usage[0], usage[1]};
    CALL(library, malloc, 70001);
    CALL(library, malloc, 64 << 20);
    usage = (const int64_t *)TRACKER(mallocUsage, 0);
    EXPECT_EQUAL(7, (usage[0] - before[0]) / 10000);
    EXPECT_EQUAL(64, (usage[1] - before[1]) >> 20);
  }
}
