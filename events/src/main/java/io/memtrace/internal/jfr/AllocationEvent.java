package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.Allocation")
@Label("Allocation")
@Description("Memory was allocated. Its number is its id")
@Category({"memtrace", "Memory"})
@StackTrace(false)
@Registered(false)
final class AllocationEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Path")
  @Description("The id of the path where it happened, as a Name event gives it")
  int path;

  @Label("Block")
  @Description("The nearest open block around it, or 0")
  long block;

  @Label("Space")
  @Description("The id of the space, as a Name event gives it")
  int space;

  @Label("Size")
  @DataAmount
  long bytes;
}
