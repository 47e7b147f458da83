package io.memtrace.agent.readings;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.Breakdown")
@Label("Breakdown")
@Description("Resident size by kind, from the kernel's map of the process")
@Category({"memtrace", "Readings"})
@Period("1 s")
@StackTrace(false)
@Registered(false)
final class BreakdownEvent extends Event {
  @Label("Library Copy")
  @Description("Which copy of the library in this JVM wrote it, from 0")
  int copy;

  @Label("Resident")
  @Description("The sum of the kinds")
  @DataAmount
  long resident;

  @Label("Java Heap")
  @Description("-1 if it cannot be told")
  @DataAmount
  long javaHeap;

  @Label("Thread Stacks")
  @DataAmount
  long threadStacks;

  @Label("Metaspace")
  @Description("-1 if it cannot be told")
  @DataAmount
  long metaspace;

  @Label("Code")
  @DataAmount
  long code;

  @Label("Malloc In Use")
  @Description("-1 if it cannot be told")
  @DataAmount
  long mallocInUse;

  @Label("Malloc Kept")
  @Description("Freed, but kept resident by the C library; -1 if it cannot be told")
  @DataAmount
  long mallocKept;

  @Label("Mapped Files")
  @Description("Shared libraries and the JVM's own files too")
  @DataAmount
  long mappedFiles;

  @Label("Other")
  @Description("The rest, with the kinds that cannot be told")
  @DataAmount
  long other;

  @Label("Tracked Mappings")
  @Description("The part of the mapped files that mapped:file holds")
  @DataAmount
  long trackedMappings;

  @Label("Threads")
  @Description("Live platform threads that Java knows of")
  int threads;

  @Label("Heap Counted Again")
  @Description("The part of the Java heap that is a further view of the same pages")
  @DataAmount
  long heapCountedAgain;
}
