package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("memtrace.Name")
@Label("Name")
@Description("A path, space, library, frame or stack, at first use and in each checkpoint")
@Category({"memtrace", "Ledger"})
@StackTrace(false)
@Registered(false)
final class NameEvent extends Event {
  @Label("Library Copy")
  @Description("Which copy of the library in this JVM wrote it, from 0")
  int copy;

  @Label("Path")
  @Description("The id of the path, or 0")
  int path;

  @Label("Parent")
  @Description("The id of the path above, or 0")
  int parent;

  @Label("Space")
  @Description("The id of the space, or 0")
  int space;

  @Label("Text")
  @Description("The label, then a space, # and a serial that keeps JFR from pooling it")
  @Nullable String text;

  @Label("Limit")
  @Description("For an (other), a limit past which things were merged into it; one event for each")
  @Nullable String limit;

  @Label("Library")
  @Description("The id of the native library, or 0")
  int library;

  @Label("Totals Only")
  @Description("The space's calls are only counted, and have no events")
  boolean totalsOnly;

  @Label("Frame")
  @Description("The id of the frame, or 0")
  int frame;

  @Label("Stack")
  @Description("The id of the call stack, or 0. Its text is its frames' ids in base 36")
  int stack;
}
