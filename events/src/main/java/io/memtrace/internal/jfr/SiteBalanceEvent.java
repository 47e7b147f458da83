package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.SiteBalance")
@Label("Site Balance")
@Description("The part of a path's balance that one call stack allocated")
@Category({"memtrace", "Ledger"})
@StackTrace(false)
@Registered(false)
final class SiteBalanceEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Checkpoint")
  @Description("The number of the checkpoint that it belongs to, or 0 before a failed allocation")
  long checkpoint;

  @Label("Path")
  @Description("The id of the path, as a Name event gives it")
  int path;

  @Label("Space")
  @Description("The id of the space, as a Name event gives it")
  int space;

  @Label("Stack")
  @Description("The id of the call stack, as a Name event gives it")
  int stack;

  @Label("Library")
  @Description("The id of the native library that allocated, or 0")
  int library;

  @Label("Last Seen")
  @Description("The id of the stack where the buffers were last retained or handed on, or 0")
  int lastSeen;

  @Label("Live Allocations")
  long liveCount;

  @Label("Live")
  @DataAmount
  long liveBytes;

  @Label("Allocations")
  long allocations;

  @Label("Allocated")
  @DataAmount
  long allocatedBytes;

  @Label("Estimated")
  @Description("The figures rest on sampling")
  boolean estimated;
}
