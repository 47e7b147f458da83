package io.memtrace.system.fleet;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Light recordings of three real JVMs, of three chunks each. They are made once for all tests. */
public final class Replicas {
  private static final Path FOLDER =
      Jvm.projectFile("system-tests/target/fleet/" + ProcessHandle.current().pid());
  private static boolean made;

  private Replicas() {}

  /** It has a.jfr, b.jfr and odd.jfr, which keeps 100 MiB more. */
  public static Path folder() throws IOException {
    return record().resolve("replicas");
  }

  /** A dump of a replica's first two chunks. */
  static Path earlyDump(String name) throws IOException {
    return record().resolve(name + ".jfr");
  }

  private static synchronized Path record() throws IOException {
    if (!made) {
      Files.createDirectories(FOLDER.resolve("replicas"));
      List<Child> all = Stream.of("a", "b", "odd").map(Replicas::start).toList();
      try {
        all.forEach(child -> child.finish().expect(0));
      } finally {
        all.forEach(Child::close);
      }
      made = true;
    }
    return FOLDER;
  }

  private static Child start(String name) {
    return Jvm.withoutLibrary(ReplicaProgram.class)
        .flags(
            "-Xmx32m", "-XX:MaxDirectMemorySize=256m", "-javaagent:" + Traced.AGENT + "=sites=all")
        .recording(FOLDER.resolve("replicas/" + name + ".jfr"), Jvm.settings("light"))
        .arguments(FOLDER.resolve(name + ".jfr"), name.equals("odd") ? 100 : 0)
        .start();
  }
}
