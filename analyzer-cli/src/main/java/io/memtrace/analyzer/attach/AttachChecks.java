package io.memtrace.analyzer.attach;

import com.sun.tools.attach.VirtualMachine;
import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.process.ProcFiles;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;

/**
 * Makes sure that a process can be attached to. Attaching sends SIGQUIT, which ends most programs,
 * and JDK 17 sends it without looking.
 */
final class AttachChecks {
  private static final int SIGQUIT_BIT = 1 << 2;

  /** Earlier JDKs look in their own {@code /tmp}, unless the process has its own PIDs too. */
  private static final int FIRST_TO_FIND_A_PRIVATE_TMP = 24;

  private static final String LIST_THEM = "; jcmd -l lists the JVMs that you can attach to";

  private AttachChecks() {}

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
    checkOwner(pid);
    if (ProcFiles.runs(pid, "/libj9vm")) {
      throw new DataException(
          "process " + pid + " is an OpenJ9 JVM, and memtrace attaches only to HotSpot");
    }
    if (!ProcFiles.runsJvm(pid)) {
      throw notJvm(pid);
    }
    if (status.getOrDefault("State", "").regionMatches(true, 0, "T", 0, 1)) {
      throw new DataException(
          "process " + pid + " is stopped, so it cannot answer; kill -CONT " + pid + " resumes it");
    }
    String[] pids = status.getOrDefault("NSpid", Long.toString(pid)).split("\\s+", -1);
    String pidInside = pids[pids.length - 1];
    // A JVM with -Xrs leaves SIGQUIT alone, and opens its socket as it starts.
    if (!Files.exists(ProcFiles.of(pid, "root/tmp/.java_pid" + pidInside))) {
      checkThatASignalOpensItsSocket(pid, status);
    }
    if (Runtime.version().feature() < FIRST_TO_FIND_A_PRIVATE_TMP
        && pidInside.equals(Long.toString(pid))
        && !ProcFiles.shares(pid, "root/tmp")) {
      throw new DataException(
          "process "
              + pid
              + " has a /tmp of its own, as under systemd's PrivateTmp, and JDK "
              + Runtime.version().feature()
              + " cannot attach to it from outside. Run memtrace on JDK 25, or as: sudo nsenter -t "
              + pid
              + " -m memtrace attach "
              + pid);
    }
  }

  /** HotSpot obeys its own user and group, and the root of its own user namespace. */
  private static void checkOwner(long pid) {
    Owner theirs = Owner.of(pid);
    Owner ours = Owner.ofMemtrace();
    if (!theirs.equals(ours) && !(ours.isRoot() && ProcFiles.shares(pid, "ns/user"))) {
      throw foreign(pid, theirs.isAnotherUser() ? "user" : "group", theirs.sudo());
    }
    if (!Files.isReadable(ProcFiles.of(pid, "root"))) {
      throw new DataException(
          "process "
              + pid
              + " has more privileges than memtrace, which so cannot tell whether it is a JVM."
              + " Attach as root: sudo memtrace attach "
              + pid);
    }
  }

  /** Where it does not, the JVM answers each signal with a thread dump. */
  private static void checkThatASignalOpensItsSocket(long pid, Map<String, String> status) {
    String invocation = ProcFiles.invocation(pid);
    if (!catchesQuit(status)
        || invocation.lastIndexOf("-XX:+DisableAttachMechanism")
            > invocation.lastIndexOf("-XX:-DisableAttachMechanism")) {
      throw new DataException(
          "process "
              + pid
              + " does not take attach requests: it is still starting, or attaching is turned off in it");
    }
    if (!Files.isWritable(ProcFiles.of(pid, "root/tmp"))) {
      throw new DataException(
          "process "
              + pid
              + " cannot write to its /tmp, where it would open the socket for attaching. Give it a"
              + " writable /tmp, or record it with -XX:StartFlightRecording");
    }
  }

  private static void checkElsewhere(long pid) {
    if (ProcessHandle.of(pid).isEmpty()) {
      throw noSuchProcess(pid);
    }
    Optional<String> owner = user(pid);
    if (owner.isPresent() && !owner.equals(ProcessHandle.current().info().user())) {
      throw foreign(pid, "user", "sudo -u " + owner.get());
    }
    if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
      throw notJvm(pid);
    }
  }

  private static boolean catchesQuit(Map<String, String> status) {
    String mask = status.getOrDefault("SigCgt", "0");
    return (Character.digit(mask.charAt(mask.length() - 1), 16) & SIGQUIT_BIT) != 0;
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

  private static DataException foreign(long pid, String what, String sudo) {
    return new DataException(
        "process %s belongs to another %s; attach as its owner: %s memtrace attach %1$s"
            .formatted(pid, what, sudo));
  }
}
