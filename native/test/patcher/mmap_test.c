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

TEST("a file's mapping is not counted, and ends the pages that it replaces") {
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
