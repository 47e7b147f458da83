package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.process.Polling;
import java.io.IOException;
import java.util.Optional;

/** Reads the ledger of a running JVM that has the agent. It changes nothing in that JVM. */
public final class AgentReader {
  private final long pid;
  private final AttachedJvm jvm;
  private final long limit;

  public AgentReader(long pid) {
    this.pid = pid;
    jvm = ShortRecording.attach(pid);
    try {
      limit = JvmInfo.ask(jvm).limit();
    } catch (IOException failure) {
      throw AttachedJvm.noAnswer(pid, failure);
    }
  }

  /** The container's limit on memory, or 0. */
  public long limit() {
    return limit;
  }

  /** Empty once the process has ended. */
  public Optional<AgentStatus> read() {
    try {
      String status = jvm.agentStatus();
      if (status == null) {
        throw new DataException(
            "process %s has no agent that can answer. If it has none at all, load it with: memtrace attach %1$s --load"
                .formatted(pid));
      }
      return Optional.of(AgentStatus.parse(pid, status));
    } catch (IOException failure) {
      if (Polling.untilEnded(pid)) {
        return Optional.empty();
      }
      throw AttachedJvm.noAnswer(pid, failure);
    }
  }
}
