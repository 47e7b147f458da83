package io.memtrace.analyzer.event;

import com.carrotsearch.hppc.LongArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The numbered events, and the fields that are read of each. They are listed in the order in which
 * the library declares them, which is the fastest to read.
 */
@SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes to the arrays.
public enum EventKind {
  SCOPE_BEGIN("ScopeBegin", "path block parent"),
  SCOPE_END(
      "ScopeEnd",
      "path block parent timed misused readings peakResidentBefore peakResidentAfter"
          + " device deviceUsedBefore deviceUsedAfter heapAllocated"),
  ALLOCATION("Allocation", "path block space bytes"),
  ALLOCATION_FAILED("AllocationFailed", "path block space bytes"),
  FREE("Free", "path block space bytes allocation ownerPath ownerBlock"),
  FREE_FAILED("FreeFailed", "ownerPath allocation space bytes"),
  COPY("Copy", "path block direction bytes"),
  /** It and all kinds after it tell of the ledger. */
  CHECKPOINT("Checkpoint", "full whole balances previous lostReports totalsOnly beforeMain late"),
  BALANCE(
      "Balance",
      "checkpoint path space liveCount liveBytes allocations allocatedBytes frees freedBytes"
          + " failedAllocations failedFrees"),
  PATH_BALANCE(
      "PathBalance",
      "checkpoint path calls hostToHostCalls hostToHostBytes hostToDeviceCalls hostToDeviceBytes"
          + " deviceToHostCalls deviceToHostBytes deviceToDeviceCalls deviceToDeviceBytes"
          + " unknownCalls unknownBytes"),
  LIBRARY_BALANCE("LibraryBalance", "library checkpoint space liveBytes residentBytes"),
  SPACE_BALANCE("SpaceBalance", "faults checkpoint space missedFrees residentBytes"),
  SITE_BALANCE(
      "SiteBalance",
      "checkpoint path space stack library lastSeen liveCount liveBytes allocations allocatedBytes"
          + " estimated");

  private static final EventKind[] ALL = values();
  private static final int MOST_BOUNDED = 4;

  private final String typeName;
  private final List<String> fieldNames;

  /**
   * For each field that has bounds: its column, its least value and its highest. Every kind has as
   * many, the last ones made up, so that the check is no loop whose end the processor must guess.
   */
  private final long[] bounds;

  private final int[] columns = new int[Field.values().length];

  EventKind(String name, String ownFields) {
    typeName = "memtrace." + name;
    fieldNames =
        List.of(("startTime duration eventThread stackTrace number " + ownFields).split(" "));
    Arrays.fill(columns, Integer.MIN_VALUE);
    LongArrayList bounded = new LongArrayList();
    for (String fieldName : fieldNames) {
      Field field = Field.named(fieldName);
      columns[field.ordinal()] = fieldNames.indexOf(fieldName);
      if (field.least >= 0) {
        bounded.add(column(field), field.least, field.most);
      }
    }
    if (bounded.size() > 3 * MOST_BOUNDED) {
      throw new IllegalArgumentException(name + " has too many fields with bounds");
    }
    while (bounded.size() < 3 * MOST_BOUNDED) {
      bounded.add(0, Long.MIN_VALUE, Long.MAX_VALUE);
    }
    bounds = bounded.toArray();
  }

  public static EventKind of(int ordinal) {
    return ALL[ordinal];
  }

  /** Whether it tells of a call to the library, and not of the ledger. */
  public boolean isPerCall() {
    return compareTo(CHECKPOINT) < 0;
  }

  public String typeName() {
    return typeName;
  }

  /** The columns of its rows. Every kind has the same ones up to the number. */
  public List<String> fieldNames() {
    return fieldNames;
  }

  /** Where a field lies in a row. For one that this kind lacks, it is far outside any array. */
  public int column(Field field) {
    return columns[field.ordinal()];
  }

  /** Whether each field of the row that starts at an index is within its bounds. */
  public boolean isSound(long[] rows, int start) {
    for (int i = 0; i < 3 * MOST_BOUNDED; i += 3) {
      long value = rows[start + (int) bounds[i]];
      if (value < bounds[i + 1] || value > bounds[i + 2]) {
        return false;
      }
    }
    return true;
  }
}
