package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.why.Explanation;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One process, reduced to a few KiB. What its recording does not tell is null.
 *
 * @param from when its recording starts, in nanoseconds since the epoch, like {@code to}
 * @param ageNanos the JVM's at the end of its recording or, if that is unknown, {@code
 *     trackedNanos}
 * @param trackedNanos for how long memtrace had counted by then, or else the recording's length
 * @param limit the container's
 * @param agent whether the recording shows the holders of native memory
 * @param findings in the order of {@code memtrace why}
 */
public record ProcessSummary(
    String source,
    @Nullable String host,
    @Nullable Long pid,
    long from,
    long to,
    long ageNanos,
    long trackedNanos,
    @Nullable Ending ended,
    Explanation.@Nullable Resident resident,
    @Nullable Long limit,
    boolean agent,
    String headline,
    List<FindingSummary> findings,
    List<Warning> warnings)
    implements Serializable {
  static final Comparator<ProcessSummary> ORDER =
      Comparator.comparing(ProcessSummary::source)
          .thenComparingLong(ProcessSummary::from)
          .thenComparing(ProcessSummary::toString);

  static ProcessSummary of(String source, Explanation answer, OptionalLong trackedSince) {
    long from = answer.span().from();
    long tracked = Math.min(from, trackedSince.orElse(from));
    return new ProcessSummary(
        source,
        answer.id().origin().host(),
        boxed(answer.id().pid()),
        from,
        answer.span().to(),
        answer.span().to() - Math.min(tracked, answer.started().orElse(tracked)),
        answer.span().to() - tracked,
        answer.ended(),
        answer.resident(),
        boxed(answer.limit()),
        answer.nextStep() == null,
        answer.headline(),
        answer.findings().stream().map(FindingSummary::of).toList(),
        List.copyOf(answer.warnings()));
  }

  long recordedNanos() {
    return to - from;
  }

  WayRecorded wayRecorded() {
    return new WayRecorded(agent, resident != null);
  }

  private static @Nullable Long boxed(OptionalLong value) {
    return value.isPresent() ? value.getAsLong() : null;
  }
}
