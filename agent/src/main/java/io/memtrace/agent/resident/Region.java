package io.memtrace.agent.resident;

/**
 * One entry of the kernel's map. The kernel joins neighbours that it cannot tell apart, so a region
 * may hold several mappings.
 *
 * @param proportional what is left of {@code resident} if a page that is mapped n times counts 1/n
 * @param traits bits from the constants here
 * @param name a file's path, a word in brackets, or nothing
 */
record Region(long start, long end, long resident, long proportional, int traits, String name) {
  static final int ACCESSIBLE = 1;
  static final int EXECUTABLE = 2;

  /** It was mapped with no swap space set aside, as glibc maps its arenas. */
  static final int NO_RESERVE = 4;

  /** It never gets huge pages, which is how Linux marks stacks from 6.7 on. */
  static final int NO_HUGE_PAGES = 8;

  long size() {
    return end - start;
  }

  boolean has(int trait) {
    return (traits & trait) != 0;
  }

  boolean isAnonymous() {
    return name.isEmpty() || name.startsWith("[anon:");
  }

  /** Devices, and the names that the kernel gives to shared anonymous memory, are no files. */
  boolean isFile() {
    return name.startsWith("/") && (!name.startsWith("/dev/") || name.startsWith("/dev/shm/"));
  }

  /** Whether it only reserves addresses. */
  boolean isBlank() {
    return isAnonymous() && !has(ACCESSIBLE);
  }
}
