package io.memtrace.analyzer.run;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.process.Platform;
import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.process.Signals;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the user's command as if memtrace were not there: with its streams, signals and status. */
public final class Program {
  /**
   * How a command ended.
   *
   * @param status its exit status, which is 128 plus the signal's number if one killed it
   * @param signalled whether memtrace got a signal meanwhile
   */
  public record Ending(int status, boolean signalled) {}

  private Program() {}

  /** Runs a command. Every JVM that it starts, however indirectly, gets the flag. */
  public static Ending run(List<String> command, String jvmFlag) {
    // On Windows, Java would otherwise drop the quotes in an argument, and join it with the next.
    System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder
        .environment()
        .merge("JAVA_TOOL_OPTIONS", jvmFlag, (theirs, ours) -> theirs + " " + ours);
    command.forEach(Program::requireIntact);
    requireIntact(builder.environment().getOrDefault("JAVA_TOOL_OPTIONS", ""));
    CompletableFuture<ProcessHandle> started = new CompletableFuture<>();
    AtomicBoolean signalled = new AtomicBoolean();
    try (Signals signals =
        new Signals(
            Signals.ENDING,
            name -> {
              signalled.set(true);
              passOn(name, started.join());
            })) {
      Process process = builder.start();
      started.complete(process.toHandle());
      return new Ending(process.onExit().join().exitValue(), signalled.get());
    } catch (IOException | IllegalArgumentException failure) {
      Throwable cause = failure.getCause() != null ? failure.getCause() : failure;
      throw new UsageException(
          "cannot start '"
              + command.get(0)
              + "' ("
              + String.valueOf(cause.getMessage()).strip()
              + "). Give the whole command after --, as in: memtrace run -- java -jar app.jar");
    }
  }

  /** Java replaces the bytes that the locale lacks, and would pass each on as a question mark. */
  private static void requireIntact(String word) {
    if (word.indexOf('\uFFFD') >= 0) {
      throw new UsageException(
          "cannot pass on '"
              + word
              + "' unchanged: it is not in the locale's character set, "
              + System.getProperty("native.encoding")
              + ". Start memtrace in a locale that has it, such as LC_ALL=C.UTF-8. To keep the"
              + " program in its own, begin the command with env LC_ALL=C");
    }
  }

  /** A script rarely passes a signal on, so the outermost JVMs under it get it too. */
  private static void passOn(String signal, ProcessHandle command) {
    if (Platform.WINDOWS || (signal.equals("INT") && ProcFiles.hasTheTerminal())) {
      // Ctrl-C has reached them all, and a program may take a second one as an order to hurry.
      // Windows has only the console's signals, and all that memtrace could send there is a kill.
      return;
    }
    Set<ProcessHandle> receivers =
        Stream.concat(outermostJvms(command), Stream.of(command))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    receivers.forEach(receiver -> send(signal, receiver));
  }

  private static Stream<ProcessHandle> outermostJvms(ProcessHandle process) {
    boolean isJava = process.info().command().orElse("").matches(".*[/\\\\]javaw?(\\.exe)?");
    return isJava || ProcFiles.runsJvm(process.pid())
        ? Stream.of(process)
        : process.children().flatMap(Program::outermostJvms);
  }

  private static void send(String signal, ProcessHandle process) {
    if (signal.equals("TERM")) {
      process.destroy();
      return;
    }
    try {
      new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " " + process.pid())
          .start()
          .onExit()
          .join();
    } catch (IOException noShell) {
      process.destroy();
    }
  }
}
