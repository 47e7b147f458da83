package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Loads the agent into a running JVM, unless that cannot work or could end it. */
public final class AgentLoader {
  /** The agent, its compiled code and the recording that follows take some tens of MiB. */
  private static final long ROOM_BYTES = 96 << 20;

  /** Before JDK 24, a JVM takes no longer argument from an attached tool. */
  private static final int LONGEST_OPTIONS = 900;

  private static final Pattern FORBIDDEN = Pattern.compile("EnableDynamicAgentLoading += false");

  private final long pid;
  private final AttachedJvm jvm;
  private final Consumer<String> notes;

  /** What the user should know goes to {@code notes}. */
  public AgentLoader(long pid, Consumer<String> notes) {
    this.pid = pid;
    this.jvm = ShortRecording.attach(pid);
    this.notes = notes;
  }

  /** Each option is the agent's {@code KEY=VALUE}. */
  public void load(List<String> options) {
    if (String.join(",", options).getBytes(StandardCharsets.UTF_8).length > LONGEST_OPTIONS) {
      throw new UsageException(
          "a running JVM takes at most "
              + LONGEST_OPTIONS
              + " bytes of options at a time; give the other --scope patterns with a second --load");
    }
    try {
      String status = jvm.agentStatus();
      if (status != null) {
        addTo(AgentStatus.parse(pid, status), options);
      } else if (jvm.execute("VM.class_hierarchy").contains("io.memtrace.agent.Agent/")) {
        notes.accept(
            "process "
                + pid
                + " has an agent that is older, turned off or did not start, so nothing was loaded");
      } else {
        checkRuntime(jvm.systemProperties());
        checkRoom();
        send(options, List.of());
        notes.accept("loaded the agent into process " + pid + ", where it stays until that exits");
      }
    } catch (IOException failure) {
      throw AttachedJvm.noAnswer(pid, failure);
    }
  }

  private void addTo(AgentStatus status, List<String> options) throws IOException {
    List<String> ignored = new ArrayList<>(options);
    List<String> added = options.stream().filter(each -> each.matches("scope=.*|jmx=on")).toList();
    ignored.removeAll(added);
    if (!added.isEmpty()) {
      send(added, status.notices());
    }
    notes.accept(
        "process "
            + pid
            + " has the agent already"
            + (added.isEmpty() ? "" : ", which now has " + String.join(", ", added))
            + (ignored.isEmpty() ? "" : "; it cannot change to " + String.join(", ", ignored)));
  }

  private void send(List<String> options, List<String> oldNotices) throws IOException {
    if (FORBIDDEN.matcher(jvm.execute("VM.flags -all")).find()) {
      throw new DataException(
          "process "
              + pid
              + " forbids loading an agent while it runs. Start it with"
              + " -XX:+EnableDynamicAgentLoading to allow that, or with -javaagent:memtrace-agent.jar");
    }
    try (AgentCopy copy = new AgentCopy(pid)) {
      copy.loadInto(jvm, options);
    }
    String status = jvm.agentStatus();
    if (status == null) {
      throw new DataException(
          "the agent did not start in process " + pid + ", whose standard error says why");
    }
    List<String> notices = new ArrayList<>(AgentStatus.parse(pid, status).notices());
    notices.removeAll(oldNotices);
    notices.forEach(notes);
  }

  private void checkRuntime(Properties properties) {
    String version = properties.getProperty("java.specification.version", "");
    if (version.matches("1\\..*|9|1[0-6]")) {
      throw new DataException(
          "process " + pid + " runs Java " + version + ", and the agent needs 17 or later");
    }
    if ("false".equalsIgnoreCase(properties.getProperty("memtrace.enabled"))) {
      throw new DataException(
          "process " + pid + " has turned memtrace off with -Dmemtrace.enabled=false");
    }
  }

  private void checkRoom() throws IOException {
    long limit = JvmInfo.ask(jvm).limit();
    long room = limit - ProcFiles.bytes(pid, "RssAnon");
    if (limit > 0 && room < ROOM_BYTES) {
      throw new DataException(
          "process %s is within %s of its memory limit, and the agent could get it killed. Raise the limit, or try: memtrace why %1$s"
              .formatted(pid, Units.size(Math.max(0, room))));
    }
  }
}
