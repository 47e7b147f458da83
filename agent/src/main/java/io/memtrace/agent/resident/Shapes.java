package io.memtrace.agent.resident;

import java.util.List;

/** Knows thread stacks and glibc's arenas, which have no names, by their neighbours in the map. */
final class Shapes {
  private static final long MIB = 1 << 20;
  private static final long ARENA = 64 * MIB;

  /** The JVM's guard is four pages, and a page has up to 64 KiB. */
  private static final long LARGEST_GUARD = 256 << 10;

  private final List<Region> regions;
  private final long stackSize;
  private final boolean marksStacks;

  /** A kernel that never overcommits ignores the request behind this mark. */
  private final boolean marksNoReserve;

  Shapes(List<Region> regions, long stackSize) {
    this.regions = regions;
    this.stackSize = stackSize;
    int guarded = 0;
    int marked = 0;
    int traits = 0;
    for (int index = 0; index < regions.size(); index++) {
      traits |= regions.get(index).traits();
      if (guardBelow(index) > 0) {
        guarded++;
        marked += regions.get(index).has(Region.NO_HUGE_PAGES) ? 1 : 0;
      }
    }
    marksStacks = 2 * marked > guarded;
    marksNoReserve = (traits & Region.NO_RESERVE) != 0;
  }

  /** Where the stack ends with which a region begins, or 0 if it has none. */
  long stackEnd(int index) {
    Region region = regions.get(index);
    if (region.name().equals("[stack]")) {
      return region.end();
    }
    long guard = guardBelow(index);
    if (guard == 0 || (marksStacks && !region.has(Region.NO_HUGE_PAGES))) {
      return 0;
    }
    // An unmarked stack joins the mapping above it. A size that a program asks for is mostly round.
    boolean alone = marksStacks || region.size() % MIB == 0 || (region.size() + guard) % MIB == 0;
    return alone ? region.end() : Math.min(region.end(), region.start() - guard + stackSize);
  }

  /** An arena grows within 64 MiB that it has reserved, aligned to that size. Full ones join. */
  boolean isArena(int index) {
    Region region = regions.get(index);
    if (!region.isAnonymous()) {
      return region.name().equals("[heap]");
    }
    if (region.start() % ARENA != 0 || region.has(Region.NO_RESERVE) != marksNoReserve) {
      return false;
    }
    long unused = -region.end() & (ARENA - 1);
    Region above = regions.get(Math.min(index + 1, regions.size() - 1));
    return unused == 0
        || (above.isBlank() && above.start() == region.end() && above.size() >= unused);
  }

  /** The JVM's reserved and unused addresses look like a guard, but for their mark. */
  private long guardBelow(int index) {
    Region region = regions.get(index);
    Region below = regions.get(Math.max(0, index - 1));
    return region.isAnonymous()
            && region.has(Region.ACCESSIBLE)
            && below.isBlank()
            && !below.has(Region.NO_RESERVE)
            && below.end() == region.start()
            && below.size() <= LARGEST_GUARD
        ? below.size()
        : 0;
  }
}
