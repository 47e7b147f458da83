package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.Balance")
@Label("Balance")
@Description("What a path holds in a space, and its totals since the library's first call")
@Category({"memtrace", "Ledger"})
@Period("5 s")
@StackTrace(false)
@Registered(false)
final class BalanceEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Checkpoint")
  @Description("The number of the checkpoint that it belongs to")
  long checkpoint;

  @Label("Path")
  @Description("The id of the path, as a Name event gives it")
  int path;

  @Label("Space")
  @Description("The id of the space, as a Name event gives it")
  int space;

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

  @Label("Frees")
  @Description("Frees done in this path, whoever had allocated")
  long frees;

  @Label("Freed")
  @DataAmount
  long freedBytes;

  @Label("Failed Allocations")
  long failedAllocations;

  @Label("Failed Frees")
  @Description("Failed frees of what this path holds")
  long failedFrees;
}
