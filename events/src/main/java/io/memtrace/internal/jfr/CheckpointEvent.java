package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("memtrace.Checkpoint")
@Label("Checkpoint")
@Description("Opens a list of balances, at each end of a chunk and in a light recording")
@Category({"memtrace", "Ledger"})
@Period("beginChunk")
@StackTrace(false)
@Registered(false)
final class CheckpointEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Previous")
  @Description("The number of this ledger's checkpoint before it, or 0")
  long previous;

  @Label("Format Version")
  int formatVersion;

  @Label("Ledger")
  @Description("A random id for this copy of the library in this process")
  long ledger;

  @Label("Process Identifier")
  long pid;

  @Label("Ledger Start")
  @Description("When the library was first used")
  @Timestamp(Timestamp.MILLISECONDS_SINCE_EPOCH)
  long ledgerStart;

  @Label("Full")
  @Description("Every per-call event is on; otherwise the recording is light")
  boolean full;

  @Label("Whole")
  @Description("It lists every balance, and not only those that changed")
  boolean whole;

  @Label("Closing")
  @Description("It was written because the chunk is about to end")
  boolean closing;

  @Label("Balances")
  @Description("How many balances, of all kinds, belong to it")
  int balances;

  @Label("Lost Reports")
  @Description("How many reports could not be recorded since the library was first used, at least")
  long lostReports;

  @Label("Totals Only")
  @Description("It lists what changed in the totals-only spaces, and says nothing of the others")
  boolean totalsOnly;

  @Label("Before Main")
  @Description("It is the first of a ledger with totals-only spaces, and the program has not begun")
  boolean beforeMain;

  @Label("Late")
  @Description(
      "The agent was loaded into a running program, whose older memory is not in the ledger")
  boolean late;

  @Label("Host")
  @Description(
      "In a whole checkpoint, the host's name if it is known, then a space, # and a serial")
  @Nullable String host;
}
