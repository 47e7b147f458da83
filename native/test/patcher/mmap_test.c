#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

#include "driver.h"

TEST("anonymous mappings count in whole pages, through partial unmaps by any library") {
  void *library = start_with("liblazy.so");
  word page = page_bytes();
  word first = CALL(library, mmap, 0, 9 * page + 1, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memset((void *)first, 1, 2 * page);
  EXPECT_EQUAL(10 * page, mapped("liblazy.so"));
  CALL(library, munmap, first + 3 * page, 1);
  EXPECT_EQUAL(-1, (int)CALL(library, munmap, first + 1, page));
  EXPECT_EQUAL(9 * page, mapped(NULL));
  CALL(jvm, munmap, first + 4 * page, 6 * page);
  CALL(jvm, munmap, first + 2 * page, page);
  EXPECT_EQUAL(2 * page, mapped(NULL));
  EXPECT_EQUAL(2 * page, resident("liblazy.so"));
}

TEST("pages that were never touched are not resident") {
  map_pages(start_with("liblazy.so"), 16);
  EXPECT_EQUAL(0, resident("liblazy.so"));
}

TEST("the resident part of a huge reservation is estimated, and a small mapping's is read") {
  void *library = start_with("liblazy.so");
  word huge = CALL(library, mmap, NULL, (word)60 << 30, PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  EXPECT_EQUAL(0, mprotect((void *)huge, 64 << 20, PROT_READ | PROT_WRITE));
  for (word at = 0; at < 64 << 20; at += page_bytes()) {
    *(volatile char *)(huge + at) = 1;
  }
  *(volatile char *)map_pages(library, 1) = 1;
  EXPECT_EQUAL((64 << 20) + page_bytes(), resident("liblazy.so"));
}

static word map_file(void *library, const char *file, word pages) {
  return CALL(library, mmap, NULL, pages * page_bytes(), PROT_READ, MAP_PRIVATE,
              open(file, O_RDONLY), 0);
}

static int64_t in_files(const char *library) {
  return total(SPACE_FILE, library).figures[LIVE_BYTES];
}

static void expect_file_below(word address, word start, word end) {
  const word *bounds = (const word *)TRACKER(fileMappingBelow, address);
  EXPECT(bounds);
  EXPECT_EQUAL(start, bounds[0]);
  EXPECT_EQUAL(end, bounds[1]);
}

TEST("a file's mapping has a space of its own, and its pieces are listed") {
  void *library = start_with("liblazy.so");
  word page = page_bytes();
  map_pages(library, 3);
  word first = map_file(library, "driver", 7);
  CALL(library, munmap, first + page, 2 * page);
  EXPECT_EQUAL(5 * page, in_files("liblazy.so"));
  EXPECT_EQUAL(3 * page, mapped(NULL));
  EXPECT_EQUAL(0, resident("liblazy.so"));
  expect_file_below(INT64_MAX, first + 3 * page, first + 7 * page);
  expect_file_below(first + 3 * page, first, first + page);
  EXPECT_EQUAL(0, TRACKER(fileMappingBelow, first));
  CALL(library, mremap, first, page, 9 * page, MREMAP_MAYMOVE);
  EXPECT_EQUAL(13 * page, in_files("liblazy.so"));
}

TEST("a device's mapping is no file's, and the JVM's and NIO's are left out") {
  map_file(start_with("liblazy.so"), "/dev/zero", 1);
  map_file(jvm, "driver", 1);
  map_file(load("libnio.so"), "driver", 1);
  EXPECT_EQUAL(0, in_files(NULL) + mapped(NULL));
}

TEST("file mappings can be turned off") {
  with_files = false;
  map_file(start_with("liblazy.so"), "driver", 1);
  EXPECT_EQUAL(0, in_files(NULL));
}

TEST("a file's mapping ends the pages that it replaces") {
  void *library = start_with("liblazy.so");
  word first = map_pages(library, 5);
  CALL(library, mmap, first, page_bytes(), PROT_READ, MAP_PRIVATE | MAP_FIXED,
       open("liblazy.so", O_RDONLY), 0);
  EXPECT_EQUAL(4 * page_bytes(), mapped(NULL));
}

TEST("a remapped mapping has its new size and place") {
  void *library = start_with("liblazy.so");
  word page = page_bytes();
  word moved = CALL(library, mremap, map_pages(library, 2), 2 * page, 1009 * page, MREMAP_MAYMOVE);
  EXPECT_EQUAL(1009 * page, mapped("liblazy.so"));
  CALL(library, munmap, moved, 1009 * page);
  EXPECT_EQUAL(0, mapped(NULL));
}

TEST("a mapping that is too large is a failure, and sets errno") {
  EXPECT_EQUAL(MAP_FAILED, map_pages(start_with("liblazy.so"), TOO_MUCH / page_bytes()));
  EXPECT_EQUAL(ENOMEM, errno);
  EXPECT_EQUAL(1, total(SPACE_MMAP, "liblazy.so").failures);
}
