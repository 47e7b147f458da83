package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.why.Explanation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Marks an answer whose process still runs, which no recording can tell. */
public final class Liveness {
  /** A JVM that records writes to its repository every second. */
  private static final Duration JUST_NOW = Duration.ofSeconds(30);

  /** The kernel's clock for the start of a process is this coarse. */
  private static final Duration SLACK = Duration.ofSeconds(2);

  private Liveness() {}

  /** For a process of this machine. */
  public static Explanation ofWatched(Explanation answer) {
    return answer.ended() != Ending.NORMALLY && jvm(answer).isPresent() ? answer.running() : answer;
  }

  /** The repository of a JVM that runs looks like that of one which was killed, but is fresh. */
  public static Explanation ofRecorded(Explanation answer) {
    Instant start = Instant.ofEpochSecond(0, answer.span().from());
    Instant end = Instant.ofEpochSecond(0, answer.span().to());
    boolean runs =
        answer.ended() == Ending.ABRUPTLY
            && end.plus(JUST_NOW).isAfter(Instant.now())
            && jvm(answer)
                .flatMap(process -> process.info().startInstant())
                .filter(started -> started.isBefore(start.plus(SLACK)))
                .isPresent();
    return runs ? answer.running() : answer;
  }

  private static Optional<ProcessHandle> jvm(Explanation answer) {
    long pid = answer.id().pid().orElse(0);
    return pid <= 0 || (ProcFiles.exist() && !ProcFiles.runsJvm(pid))
        ? Optional.empty()
        : ProcessHandle.of(pid).filter(ProcFiles::isRunning);
  }
}
