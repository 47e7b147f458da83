package io.memtrace.analyzer.live;

import com.sun.tools.attach.VirtualMachine;
import io.memtrace.analyzer.DataException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;

/**
 * Makes sure that a process can be attached to. Attaching sends SIGQUIT, which ends most programs,
 * and JDK 17 sends it without looking.
 */
final class Target {
  private static final int SIGQUIT_BIT = 1 << 2;
  private static final String LIST_THEM = "; jcmd -l lists the JVMs that you can attach to";

  private Target() {}

  static void check(long pid) {
    if (ProcFiles.exist()) {
      checkOnLinux(pid);
    } else {
      checkElsewhere(pid);
    }
  }

  private static void checkOnLinux(long pid) {
    Map<String, String> status = ProcFiles.status(pid);
    if (status.isEmpty() || status.getOrDefault("State", "").startsWith("Z")) {
      throw noSuchProcess(pid);
    }
    if (!Long.toString(pid).equals(status.get("Tgid"))) {
      throw new DataException(
          pid + " is a thread, not a process; attach to its process, " + status.get("Tgid"));
    }
    String owner = effectiveUser(status);
    if (!owner.equals(effectiveUser(ProcFiles.status(ProcessHandle.current().pid())))) {
      throw foreign(pid, user(pid).orElse("'#" + owner + "'"));
    }
    if (!ProcFiles.runsHotSpot(pid)) {
      throw notJvm(pid);
    }
    if (status.getOrDefault("State", "").regionMatches(true, 0, "T", 0, 1)) {
      throw new DataException(
          "process " + pid + " is stopped, so it cannot answer; kill -CONT " + pid + " resumes it");
    }
    if (!catchesQuit(status) && !listens(pid, status)) {
      throw new DataException(
          "process "
              + pid
              + " does not take attach requests: it is still starting, or attaching is turned off in it");
    }
  }

  private static void checkElsewhere(long pid) {
    if (ProcessHandle.of(pid).isEmpty()) {
      throw noSuchProcess(pid);
    }
    Optional<String> owner = user(pid);
    if (owner.isPresent() && !owner.equals(ProcessHandle.current().info().user())) {
      throw foreign(pid, owner.get());
    }
    if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
      throw notJvm(pid);
    }
  }

  private static String effectiveUser(Map<String, String> status) {
    return status.getOrDefault("Uid", "? ?").split("\\s+", -1)[1];
  }

  private static boolean catchesQuit(Map<String, String> status) {
    String mask = status.getOrDefault("SigCgt", "0");
    return (Character.digit(mask.charAt(mask.length() - 1), 16) & SIGQUIT_BIT) != 0;
  }

  /** A JVM with {@code -Xrs} leaves SIGQUIT alone, and opens its socket as it starts. */
  private static boolean listens(long pid, Map<String, String> status) {
    String[] pids = status.getOrDefault("NSpid", Long.toString(pid)).split("\\s+", -1);
    return Files.exists(ProcFiles.of(pid, "root/tmp/.java_pid" + pids[pids.length - 1]));
  }

  private static Optional<String> user(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().user());
  }

  private static DataException noSuchProcess(long pid) {
    return new DataException("there is no process " + pid + LIST_THEM);
  }

  private static DataException notJvm(long pid) {
    return new DataException("process " + pid + " is not a JVM" + LIST_THEM);
  }

  private static DataException foreign(long pid, String user) {
    return new DataException(
        "process "
            + pid
            + " belongs to another user; attach as that user: sudo -u "
            + user
            + " memtrace attach "
            + pid);
  }
}
