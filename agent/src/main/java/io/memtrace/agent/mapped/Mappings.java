package io.memtrace.agent.mapped;

import io.memtrace.agent.natives.NativeReadings;
import io.memtrace.agent.resident.Range;
import io.memtrace.internal.guard.AddressTable;
import io.memtrace.internal.ledger.SpaceState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code mapped:file} holds. It is for the agent's own thread, and never for a hook. */
public final class Mappings {
  private final @Nullable SpaceState space;

  /** The space is null if it is turned off. */
  public Mappings(@Nullable SpaceState space) {
    this.space = space;
  }

  /** The next checkpoint tells of it. */
  public void setResident(long bytes) {
    if (space != null) {
      space.setResident(bytes);
    }
  }

  /** Those of Java code and of native libraries, in whole pages and in order of their addresses. */
  public List<Range> live(long pageSize) {
    List<Range> ranges = new ArrayList<>();
    for (AddressTable.Entry<MappedHooks.Mapping> entry : MappedHooks.LIVE.entries()) {
      long end = entry.address + entry.value.bytes();
      ranges.add(new Range(entry.address & -pageSize, (end + pageSize - 1) & -pageSize));
    }
    long[] bounds = NativeReadings.fileMappings();
    for (int i = 0; i < bounds.length; i += 2) {
      ranges.add(new Range(bounds[i], bounds[i + 1]));
    }
    ranges.sort(Comparator.comparingLong(Range::start));
    return ranges;
  }
}
