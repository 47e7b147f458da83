package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.MappedFile;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The tracked bytes, set beside what the operating system, the JVM and the driver measured.
 *
 * @param peakResident the highest resident size since the process began
 * @param firstResident the first reading of the resident size in the window
 * @param peakResidentBound that peak as first read from the window's end on, so it cannot be too
 *     low
 * @param mappedFiles the largest as the window ends, by their resident parts
 */
public record Footprint(
    OptionalLong peakResident,
    OptionalLong peakResidentBound,
    OptionalLong containerLimit,
    OptionalLong firstResident,
    Optional<Meter> resident,
    List<Meter> devices,
    List<MappedFile> mappedFiles) {
  /** Two readings of the resident size or of one device. They may be the same. */
  public record Meter(String name, Comparison highest, Comparison last) {}

  /** One reading, and what is known of its parts. */
  public record Comparison(long time, long measured, List<Part> parts) {
    /** What was measured beyond the tracked bytes. It too can be below zero. */
    public long untracked() {
      return measured - parts.stream().filter(p -> p.kind.isTracked()).mapToLong(Part::bytes).sum();
    }

    /** A lower bound, and below zero if the parts are more: they need not all be resident. */
    public long unaccounted() {
      return measured - parts.stream().filter(p -> p.kind.subtracted).mapToLong(Part::bytes).sum();
    }
  }

  /**
   * An amount, as last measured before a reading.
   *
   * @param space for tracked bytes; otherwise ""
   */
  public record Part(Kind kind, String space, long bytes, long time) {}

  /** What a part is. One that may overlap another is not subtracted from the reading. */
  public enum Kind {
    TRACKED(true),
    /** The resident part of a space of mappings. */
    TRACKED_RESIDENT(true),
    HEAP_COMMITTED(true),
    /** What NMT has committed, without the heap and without what Unsafe allocated. */
    NMT_JVM(true),
    HEAP_USED(false),
    DIRECT_BUFFERS(false),
    NMT_OTHER(false),
    NMT_RESERVED(false),
    /** A pool, or managed memory: it may lie inside another space, or on a device. */
    OTHER_SPACE(false),
    /** The whole size of a space of mappings. */
    MAPPED(false);

    private final boolean subtracted;

    Kind(boolean subtracted) {
      this.subtracted = subtracted;
    }

    public boolean isTracked() {
      return this == TRACKED || this == TRACKED_RESIDENT;
    }

    public boolean isSubtracted() {
      return subtracted;
    }
  }

  /** Only the meters that a space counts towards. */
  public Footprint about(SpaceInfo space) {
    List<Meter> device = devices.stream().filter(meter -> meter.name.equals(space.name())).toList();
    OptionalLong none = OptionalLong.empty();
    return space.location() == SpaceInfo.Location.PROCESS
            || space.location() == SpaceInfo.Location.MAPPED
        ? new Footprint(
            peakResident,
            peakResidentBound,
            containerLimit,
            firstResident,
            resident,
            device,
            mappedFiles)
        : new Footprint(none, none, none, none, Optional.empty(), device, List.of());
  }

  public boolean isEmpty() {
    return peakResident.isEmpty()
        && containerLimit.isEmpty()
        && resident.isEmpty()
        && devices.isEmpty();
  }
}
