package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name("memtrace.ScopeBegin")
@Label("Scope Begin")
@Description("A block begins. Its number is its id")
@Category({"memtrace", "Scopes"})
@StackTrace(false)
@Registered(false)
final class ScopeBeginEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Path")
  @Description("The id of the block's path, as a Name event gives it")
  int path;

  @Label("Block")
  @Description("The nearest open block around it, or 0")
  long block;

  @Label("Parent")
  @Description("The block that was current, which may have ended, or 0")
  long parent;
}
