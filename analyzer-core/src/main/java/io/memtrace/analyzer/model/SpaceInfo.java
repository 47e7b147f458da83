package io.memtrace.analyzer.model;

/**
 * A space, and where its memory lies. Spaces are never summed unless this says that they may be.
 */
public record SpaceInfo(String name, Location location) {
  /** Which reading a space's bytes are a part of. */
  public enum Location {
    /** The process's own memory. No two such spaces overlap. */
    PROCESS,
    /** The device of that name. */
    DEVICE,
    /** A pool, or managed memory: it may lie inside another space, or on a device. */
    UNKNOWN
  }

  /** For a recording that tells only the name. */
  public static SpaceInfo inferred(String name) {
    if (name.equals("host") || name.equals("pinned")) {
      return new SpaceInfo(name, Location.PROCESS);
    }
    return new SpaceInfo(name, name.matches("device:[0-9]+") ? Location.DEVICE : Location.UNKNOWN);
  }
}
