package io.memtrace.agent.resident;

/** Tells what is resident in a part of a region. */
interface Pages {
  /** Takes a region's resident pages to be spread evenly. */
  Pages EVEN =
      (region, from, to) -> (long) ((double) region.resident() * (to - from) / region.size());

  /** The addresses lie in the region. */
  long residentBetween(Region region, long from, long to);
}
