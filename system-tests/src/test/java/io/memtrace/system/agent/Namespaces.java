package io.memtrace.system.agent;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Gives a command mounts of its own, which end with it. */
public final class Namespaces {
  private Namespaces() {}

  /** Runs the shell script and then the command. It skips the test where mounting is forbidden. */
  public static List<String> after(String script, List<String> command) {
    String unshare = Installed.require("unshare");
    assumeTrue(
        Child.run(List.of(unshare, "--mount", "mount", "-t", "tmpfs", "tmpfs", "/tmp")).status()
            == 0,
        "this user may not mount a file system");
    return Stream.concat(
            Stream.of(unshare, "--mount", "sh", "-ec", script + "; exec \"$@\"", "sh"),
            command.stream())
        .toList();
  }

  /** With an empty {@code /tmp}, but for the checkout and the JDK, which may lie there. */
  static List<String> withOwnTmp(String size, List<String> command) {
    return withOwnTmp(size, Jvm.projectFile(""), command);
  }

  /** The same, with another folder kept in place of the checkout. */
  static List<String> withOwnTmp(String size, Path kept, List<String> command) {
    String script =
        """
        exec 3<'%1$s' 4<'%2$s'
        mount -t tmpfs -o size=%3$s tmpfs /tmp
        mkdir -p '%1$s' '%2$s'
        mount --no-canonicalize --bind /proc/self/fd/3 '%1$s'
        mount --no-canonicalize --bind /proc/self/fd/4 '%2$s'\
        """;
    return after(script.formatted(kept, System.getProperty("java.home"), size), command);
  }

  /** With the mounts of a process. */
  static List<String> inside(Child process, List<String> command) {
    return Stream.concat(
            Stream.of(Installed.require("nsenter"), "-t", "" + process.pid(), "-m"),
            command.stream())
        .toList();
  }
}
