package io.memtrace.system.install;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import io.memtrace.analyzer.cli.Main;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The launcher and the command's jar, laid out as in the archive, with a cache of their own. */
final class Installation {
  final Path home;
  final Path launcher;
  final Path jar;
  final Path cache;
  final Map<String, String> environment = new HashMap<>();

  Installation(Path folder) throws IOException {
    home = folder.toRealPath().resolve("a folder [1]");
    launcher = Files.createDirectories(home.resolve("bin")).resolve("memtrace");
    jar = Files.createDirectories(home.resolve("lib")).resolve("memtrace.jar");
    cache = Files.createDirectories(folder.resolve("a cache"));
    Files.copy(Jvm.projectFile("distribution/src/bin/memtrace"), launcher, COPY_ATTRIBUTES);
    Files.copy(Jvm.locationOf(Main.class), jar);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("XDG_CACHE_HOME", cache.toString());
    environment.put("MEMTRACE_OPTS", "");
  }

  /** Puts a script in Java's place that claims a version, and prints its arguments. */
  void pretendJava(String version) throws IOException {
    Path java = Files.createDirectories(home.resolve("other java/bin")).resolve("java");
    Files.writeString(
        java,
        "#!/bin/sh\n[ \"$1\" = -fullversion ] && echo 'openjdk full version \""
            + version
            + "\"' >&2 && exit\nprintf '%s\\n' \"$@\"\n");
    java.toFile().setExecutable(true);
    environment.put("JAVA_HOME", home.resolve("other java").toString());
  }

  Child start(Path command, Object... arguments) {
    return Child.start(
        Stream.concat(Stream.of(command), Stream.of(arguments)).map(String::valueOf).toList(),
        environment);
  }

  Outcome run(Object... arguments) {
    return runAs(launcher, arguments);
  }

  Outcome runAs(Path command, Object... arguments) {
    try (Child child = start(command, arguments)) {
      return child.finish();
    }
  }

  /** The files of this name in the launcher's folders of class data. */
  List<Path> cached(String name) {
    Path root = cache.resolve("memtrace");
    String[] folders = root.toFile().list();
    return Stream.of(folders == null ? new String[0] : folders)
        .map(folder -> root.resolve(folder).resolve(name))
        .filter(Files::exists)
        .toList();
  }
}
