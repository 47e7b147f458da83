#include "libraries.h"

#include <string.h>

#include "holder.h"
#include "lock.h"

enum { NAME_BYTES = 128 };

static struct lock lock;
static char names[1 << LIBRARY_BITS][NAME_BYTES];
static int count = LIBRARY_OTHER + 1;

int library_id(const char *name) {
  if (!lock_take(&lock)) {
    return LIBRARY_OTHER;
  }
  int id = LIBRARY_OTHER + 1;
  while (id < count && strncmp(names[id], name, NAME_BYTES - 1) != 0) {
    id++;
  }
  if (id == 1 << LIBRARY_BITS) {
    id = LIBRARY_OTHER;
  } else if (id == count) {
    memcpy(names[count++], name, strnlen(name, NAME_BYTES - 1));
  }
  lock_release(&lock);
  return id;
}

const char *library_name(int id) { return id == LIBRARY_OTHER ? "(other)" : names[id]; }
