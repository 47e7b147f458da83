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

@Name("memtrace.ClassLoaders")
@Label("Class Loaders")
@Description("One of the kinds of class loader with the most classes")
@Category({"memtrace", "Readings"})
@Period("endChunk")
@StackTrace(false)
@Registered(false)
final class ClassLoadersEvent extends Event {
  @Label("Library Copy")
  @Description("Which copy of the library in this JVM wrote it, from 0")
  int copy;

  @Label("Type")
  @Description("The loaders' class, then a space, # and a serial that keeps JFR from pooling it")
  @Nullable String type;

  @Label("Count")
  @Description("0 once the kind is no longer listed")
  int count;

  @Label("Classes")
  @Description("Those that the loaders defined, hidden classes aside")
  int classes;
}
