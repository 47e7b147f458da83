package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.LibraryBalance")
@Label("Library Balance")
@Description("What a native library holds in a totals-only space")
@Category({"memtrace", "Ledger"})
@StackTrace(false)
@Registered(false)
final class LibraryBalanceEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Checkpoint")
  @Description("The number of the checkpoint that it belongs to")
  long checkpoint;

  @Label("Space")
  @Description("The id of the space, as a Name event gives it")
  int space;

  @Label("Library")
  @Description("The id of the library, as a Name event gives it")
  int library;

  @Label("Live")
  @DataAmount
  long liveBytes;

  @Label("Resident")
  @Description("The part of its mappings that was resident at the latest reading, or -1")
  @DataAmount
  long residentBytes;
}
