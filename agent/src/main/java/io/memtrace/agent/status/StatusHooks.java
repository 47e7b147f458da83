package io.memtrace.agent.status;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import java.util.Properties;

/** Runs on the JVM's thread for attached tools, and is not a report. */
public final class StatusHooks {
  private static final String KEY = "memtrace.status";
  private static boolean hasAnswered;

  private StatusHooks() {}

  /** The status is empty if there is no room for it. After a failed start there is none. */
  public static void asked(Properties properties) {
    if (LateStart.isUnderWay()) {
      return;
    }
    try {
      properties.setProperty(KEY, "");
      // The first answer initialises classes. A trial each second would raise the resident size.
      if (!hasAnswered) {
        Preload.requireRoom();
      }
      properties.setProperty(KEY, StatusJson.of(LedgerSnapshot.take()));
      hasAnswered = true;
    } catch (VirtualMachineError noRoom) {
      // No report is lost.
    }
  }

  public static void answered(Properties properties) {
    properties.remove(KEY);
  }
}
