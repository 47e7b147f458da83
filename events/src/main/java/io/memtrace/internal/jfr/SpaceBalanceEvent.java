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

@Name("memtrace.SpaceBalance")
@Label("Space Balance")
@Description("Why a totals-only space is incomplete or not tracked, if it is")
@Category({"memtrace", "Ledger"})
@Period("50 ms")
@StackTrace(false)
@Registered(false)
final class SpaceBalanceEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Checkpoint")
  @Description("The number of the checkpoint that it belongs to")
  long checkpoint;

  @Label("Space")
  @Description("The id of the space, as a Name event gives it")
  int space;

  @Label("Faults")
  @Description("One bit for each cause, or 0")
  int faults;

  @Label("Missed Frees")
  @Description("How many addresses were handed out again while they were still listed")
  long missedFrees;

  @Label("Resident")
  @Description("For mapped:file, the part that was resident at the latest reading; otherwise -1")
  @DataAmount
  long residentBytes;
}
