package io.memtrace.analyzer.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What Linux's {@code /proc} tells about a process. */
public final class ProcFiles {
  private static final Path PROC = Path.of("/proc");

  private ProcFiles() {}

  public static boolean exist() {
    return Files.exists(PROC.resolve("self/status"));
  }

  public static Path of(long pid, String file) {
    return PROC.resolve(Long.toString(pid)).resolve(file);
  }

  /** The lines of its {@code status} by their key; none if there is no such process. */
  public static Map<String, String> status(long pid) {
    Map<String, String> status = new HashMap<>();
    try {
      for (String line : Files.readAllLines(of(pid, "status"), ISO_8859_1)) {
        int colon = line.indexOf(':');
        if (colon > 0) {
          status.put(line.substring(0, colon), line.substring(colon + 1).strip());
        }
      }
      return status;
    } catch (IOException gone) {
      return Map.of();
    }
  }

  /** A size in its {@code status}, such as {@code VmRSS}; 0 if there is none. */
  public static long bytes(long pid, String key) {
    return 1024 * Long.parseLong(status(pid).getOrDefault(key, "0").split(" ", 2)[0]);
  }

  /** Whether it has a JVM's library mapped as code. Its name says nothing: launchers vary. */
  public static boolean runsJvm(long pid) {
    return runs(pid, "/libjvm.so");
  }

  /** Whether it has code mapped from a file with this in its path. */
  public static boolean runs(long pid, String library) {
    try (Stream<String> maps = Files.lines(of(pid, "maps"), ISO_8859_1)) {
      return maps.anyMatch(line -> line.contains(" r-xp ") && line.contains(library));
    } catch (IOException | UncheckedIOException goneOrForeign) {
      return false;
    }
  }

  /** Its arguments and its variables, each followed by a zero; empty if they are out of reach. */
  public static String invocation(long pid) {
    try {
      return Files.readString(of(pid, "environ"), ISO_8859_1)
          + Files.readString(of(pid, "cmdline"), ISO_8859_1);
    } catch (IOException goneOrForeign) {
      return "";
    }
  }

  /** Whether one of its links, such as {@code root/tmp}, is known to lead where memtrace's does. */
  public static boolean shares(long pid, String link) {
    try {
      return Files.isSameFile(of(pid, link), PROC.resolve("self").resolve(link));
    } catch (IOException goneOrForeign) {
      return false;
    }
  }

  /** An orphan that has ended stays listed where nothing reaps it, as in many containers. */
  public static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && !status(process.pid()).getOrDefault("State", "").startsWith("Z");
  }

  /**
   * Whether memtrace is known to be in a terminal's foreground, where Ctrl-C goes to all of its
   * processes.
   */
  public static boolean hasTheTerminal() {
    try {
      String stat = Files.readString(PROC.resolve("self/stat"), ISO_8859_1);
      String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      String group = afterName[2];
      String foregroundGroup = afterName[5];
      return group.equals(foregroundGroup);
    } catch (IOException notLinux) {
      return false;
    }
  }
}
