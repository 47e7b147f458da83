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

@Name("memtrace.PathBalance")
@Label("Path Balance")
@Description("A path's running totals of calls and copies")
@Category({"memtrace", "Ledger"})
@Period("endChunk")
@StackTrace(false)
@Registered(false)
final class PathBalanceEvent extends Event {
  @Label("Number")
  @Description("Its place in the order of all events of this ledger")
  long number;

  @Label("Checkpoint")
  @Description("The number of the checkpoint that it belongs to")
  long checkpoint;

  @Label("Path")
  @Description("The id of the path, as a Name event gives it")
  int path;

  @Label("Calls")
  long calls;

  @Label("Host to Host Copies")
  long hostToHostCalls;

  @Label("Host to Host Copied")
  @DataAmount
  long hostToHostBytes;

  @Label("Host to Device Copies")
  long hostToDeviceCalls;

  @Label("Host to Device Copied")
  @DataAmount
  long hostToDeviceBytes;

  @Label("Device to Host Copies")
  long deviceToHostCalls;

  @Label("Device to Host Copied")
  @DataAmount
  long deviceToHostBytes;

  @Label("Device to Device Copies")
  long deviceToDeviceCalls;

  @Label("Device to Device Copied")
  @DataAmount
  long deviceToDeviceBytes;

  @Label("Unknown Direction Copies")
  long unknownCalls;

  @Label("Unknown Direction Copied")
  @DataAmount
  long unknownBytes;
}
