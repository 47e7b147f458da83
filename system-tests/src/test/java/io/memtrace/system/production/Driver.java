package io.memtrace.system.production;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.time.Instant;

/** Runs a {@link Puppet} in a JVM of its own. */
final class Driver implements AutoCloseable {
  private final Child child;
  private int sent;

  Driver(String... flags) {
    this(Jvm.of(Puppet.class).flags(flags));
  }

  private Driver(Jvm jvm) {
    child = jvm.flags("-Xlog:jfr+startup=off").start();
  }

  static Driver optimized(String... flags) {
    return new Driver(Jvm.of(Puppet.class).optimized().flags(flags));
  }

  static Path settings(String name) {
    return Jvm.projectFile("settings/" + name + ".jfc");
  }

  /** Returns when all is done. Spaces separate a command's words; {@code files} fill each "%s". */
  Driver obey(String commands, Object... files) {
    for (String command :
        commands.replace("; ", "\n").replace(' ', '\t').formatted(files).lines().toList()) {
      child.say(command);
      sent++;
    }
    child.awaitOutput("done " + sent + ".");
    return this;
  }

  /** A moment after all that was done so far, and before all that follows. */
  Instant now() {
    // JFR's clock and the wall clock can be a little apart.
    obey("pause");
    Instant now = Instant.now();
    obey("pause");
    return now;
  }

  void jcmd(String command, String... options) {
    Child.run(Jvm.tool("jcmd", child.pid(), command, String.join(" ", options))).expect(0);
  }

  Child child() {
    return child;
  }

  @Override
  public void close() {
    child.close();
  }
}
