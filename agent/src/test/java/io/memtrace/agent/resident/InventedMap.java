package io.memtrace.agent.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes the text of a kernel's map, each region straight after the last. Sizes are in KiB. */
final class InventedMap {
  static final long MIB = 1024;

  private final StringBuilder text = new StringBuilder();
  private long next = 0x7f0000000000L;

  /** Leaves a hole, up to an address that is a multiple of 64 MiB. */
  InventedMap aligned() {
    next = (next + (128L << 20)) & -(64L << 20);
    return this;
  }

  /** Leaves a hole, up to an address that is not. */
  InventedMap apart() {
    aligned().next += 3 << 12;
    return this;
  }

  /** The addresses that lie so far from the next region's start. */
  Range ahead(long from, long to) {
    return new Range(next + (from << 10), next + (to << 10));
  }

  InventedMap anonymous(String access, long size, long resident, String flags) {
    return region(access, size, resident, resident, flags, "");
  }

  InventedMap named(String name, long size, long resident) {
    return region("rw-s", size, resident, resident, "sh", name);
  }

  InventedMap region(
      String access, long size, long resident, long proportional, String flags, String name) {
    text.append(
        """
        %x-%x %s 00000000 00:01 42 %s
        Size:           %8d kB
        Rss:            %8d kB
        Pss:            %8d kB
        Pss_Dirty:             1 kB
        Anonymous:             2 kB
        FilePmdMapped:         0 kB
        VmFlags: mr mw %s\s
        """
            .formatted(
                next,
                next + (size << 10),
                access,
                name.isEmpty() ? "" : " ".repeat(20) + name,
                size,
                resident,
                proportional,
                flags));
    next += size << 10;
    return this;
  }

  /** Goes back, as the kernel does for a region that grew while the map was read. */
  InventedMap back(long size) {
    next -= size << 10;
    return this;
  }

  List<Region> regions() {
    try {
      return new SmapsReader().read(new ByteArrayInputStream(text.toString().getBytes(UTF_8)));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
