package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.FreeFailed")
@Label("Free Failed")
@Description("Freeing memory failed, and it stays live")
@Category({"memtrace", "Memory"})
@StackTrace(false)
@Registered(false)
final class FreeFailedEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Space")
  @Description("The id of the space, as a Name event gives it")
  int space;

  @Label("Size")
  @DataAmount
  long bytes;

  @Label("Allocation")
  @Description("The number of the allocation, or 0 if that was not recorded")
  long allocation;

  @Label("Owner Path")
  @Description("The id of the path that allocated it")
  int ownerPath;
}
