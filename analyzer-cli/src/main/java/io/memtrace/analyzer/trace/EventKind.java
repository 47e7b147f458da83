package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.jfr.Rows;
import java.util.ArrayList;
import java.util.List;

/** The numbered events, and the fields that are read of each. {@link Event} knows their order. */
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
  CHECKPOINT("Checkpoint", "full whole balances previous lostReports"),
  BALANCE(
      "Balance",
      "path checkpoint space liveBytes liveCount allocations allocatedBytes frees freedBytes"
          + " failedAllocations failedFrees"),
  PATH_BALANCE(
      "PathBalance",
      "path checkpoint calls hostToHostCalls hostToHostBytes hostToDeviceCalls hostToDeviceBytes"
          + " deviceToHostCalls deviceToHostBytes deviceToDeviceCalls deviceToDeviceBytes"
          + " unknownCalls unknownBytes");

  static final String PREFIX = "memtrace.";

  private static final EventKind[] ALL = values();

  private final String typeName;
  private final String ownFields;

  EventKind(String name, String ownFields) {
    this.typeName = PREFIX + name;
    this.ownFields = ownFields;
  }

  static EventKind of(Rows rows, int row) {
    return ALL[rows.tag(row)];
  }

  /** Whether it tells of a call to the library, and not of the ledger. */
  boolean isPerCall() {
    return this != CHECKPOINT && this != BALANCE && this != PATH_BALANCE;
  }

  String typeName() {
    return typeName;
  }

  List<String> fields() {
    List<String> fields =
        new ArrayList<>(List.of("startTime", "duration", "eventThread", "stackTrace", "number"));
    fields.addAll(List.of(ownFields.split(" ", -1)));
    return fields;
  }
}
