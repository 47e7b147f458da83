package io.memtrace.agent.readings;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("memtrace.Threads")
@Label("Threads")
@Description("One of the largest groups of live platform threads")
@Category({"memtrace", "Readings"})
@Period("beginChunk")
@StackTrace(false)
@Registered(false)
final class ThreadsEvent extends Event {
  @Label("Library Copy")
  @Description("Which copy of the library in this JVM wrote it, from 0")
  int copy;

  @Label("Name")
  @Description(
      "With N for a number that varies, then a space, # and a serial that keeps JFR from pooling it")
  @Nullable String name;

  @Label("Count")
  @Description("0 once the group is no longer listed")
  int count;

  @Label("Stack")
  @Description("The id of the stack that started them, as a Name event gives it, or 0")
  int stack;
}
