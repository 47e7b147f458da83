package io.memtrace.analyzer.model;

/**
 * A space, and where its memory lies. Spaces are never summed unless this says that they may be.
 *
 * @param totalsOnly whether only checkpoints tell of it, in a full recording too
 * @param sampled whether each of its events stands for several, so that all figures are estimates
 * @param lacksFrees whether only its allocations were recorded, so that nothing counts as held
 */
public record SpaceInfo(
    String name, Location location, boolean totalsOnly, boolean sampled, boolean lacksFrees) {
  public SpaceInfo(String name, Location location, boolean totalsOnly) {
    this(name, location, totalsOnly, false, false);
  }

  /** Which reading a space's bytes are a part of. */
  public enum Location {
    /** The process's own memory. No two such spaces overlap. */
    PROCESS,
    /** The process's own mappings, of which only the resident part takes memory. */
    MAPPED,
    /** The device of that name. */
    DEVICE,
    /** A pool, or managed memory: it may lie inside another space, or on a device. */
    UNKNOWN
  }

  /** For a recording that tells only the name. */
  public static SpaceInfo inferred(String name) {
    if (name.equals("host") || name.equals("pinned")) {
      return new SpaceInfo(name, Location.PROCESS, false);
    }
    return new SpaceInfo(
        name, name.matches("device:[0-9]+") ? Location.DEVICE : Location.UNKNOWN, false);
  }

  public static SpaceInfo ofTotals(String name) {
    Location location =
        switch (name) {
          case "native:malloc" -> Location.PROCESS;
          case "native:mmap", "mapped:file" -> Location.MAPPED;
          default -> Location.UNKNOWN;
        };
    return new SpaceInfo(name, location, true);
  }
}
