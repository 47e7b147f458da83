package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("memtrace.ScopeEnd")
@Label("Scope")
@Description("A block, from its beginning to its end, with its readings")
@Category({"memtrace", "Scopes"})
@StackTrace(false)
@Registered(false)
final class ScopeEndEvent extends Event {
  static final int RESIDENT_BEFORE = 1;
  static final int RESIDENT_AFTER = 2;
  static final int DEVICE_BEFORE = 4;
  static final int DEVICE_AFTER = 8;
  static final int HEAP = 16;

  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Path")
  @Description("The id of the block's path, as a Name event gives it")
  int path;

  @Label("Block")
  @Description("The number of its beginning; negative if that was not recorded")
  long block;

  @Label("Parent")
  @Description("The block that was current when it began, or 0")
  long parent;

  @Label("Timed")
  @Description("False if it began with no recording, so that its duration is not known")
  boolean timed;

  @Label("Misused")
  @Description("It was left open inside another, or closed on the wrong thread")
  boolean misused;

  @Label("Readings")
  @Description("Bits for what was read: 1, 2 resident; 4, 8 device; 16 heap")
  int readings;

  @Label("Peak Resident Before")
  @DataAmount
  long peakResidentBefore;

  @Label("Peak Resident After")
  @DataAmount
  long peakResidentAfter;

  @Label("Device")
  int device;

  @Label("Device Used Before")
  @DataAmount
  long deviceUsedBefore;

  @Label("Device Used After")
  @DataAmount
  long deviceUsedAfter;

  @Label("Heap Allocated")
  @Description("Java heap bytes that the block's own thread allocated")
  @DataAmount
  long heapAllocated;

  /** It comes last, so that a reader that does not need it can stop before it. */
  @Label("Label")
  @Nullable String label;
}
