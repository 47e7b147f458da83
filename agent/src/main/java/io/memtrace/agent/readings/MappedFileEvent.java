package io.memtrace.agent.readings;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("memtrace.MappedFile")
@Label("Mapped File")
@Description("One of the largest files in mapped:file")
@Category({"memtrace", "Readings"})
@StackTrace(false)
@Registered(false)
final class MappedFileEvent extends Event {
  @Label("Library Copy")
  @Description("Which copy of the library in this JVM wrote it, from 0")
  int copy;

  @Label("Name")
  @Description("The path, then a space, # and a serial that keeps JFR from pooling it")
  @Nullable String name;

  @Label("Mapped")
  @Description("In whole pages; 0 once the file is no longer listed")
  @DataAmount
  long mapped;

  @Label("Resident")
  @DataAmount
  long resident;
}
