package io.memtrace.analyzer.why;

import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.words.Units;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Some memory, who holds it and what to do. No byte is in two findings. The texts hold users' names
 * as they are, so a writer must escape them.
 *
 * @param maybeGarbage whether a collection could free it, and none has run since most of it came
 * @param what a phrase that names the memory and its holder
 * @param evidence sentences with what else is known of it, or ""
 */
public record Finding(
    Cause cause,
    Size size,
    @Nullable Attribution holder,
    boolean maybeGarbage,
    String what,
    String evidence,
    String advice) {
  /** Less than this is not worth a finding. */
  public static final long LEAST_BYTES = 1 << 20;

  /** For memory that has no holder. */
  public Finding(Cause cause, Size size, String what, String evidence, String advice) {
    this(cause, size, null, false, what, evidence, advice);
  }

  public long grew() {
    return size.grew();
  }

  public long now() {
    return size.now();
  }

  public Trend trend() {
    return size.trend();
  }

  public OptionalDouble bytesPerSecond() {
    return size.bytesPerSecond();
  }

  public boolean growing() {
    return trend() == Trend.GROWING;
  }

  /** Whether it is listed for its growth. The others are listed for their size. */
  public boolean hasGrown() {
    return grew() >= LEAST_BYTES;
  }

  public boolean estimated() {
    return size.basis().isEstimate();
  }

  /** Its growth or, if it has none to speak of, its size. */
  public String amount() {
    return size.basis().mark() + Units.size(hasGrown() ? grew() : now());
  }

  /** Sentences on its trend, its count and its resident part; may be "". */
  public String detail() {
    StringJoiner all = new StringJoiner(" ");
    if (hasGrown() && now() - grew() > Math.max(LEAST_BYTES, now() / 10)) {
      all.add("It is " + Units.size(now()) + " now.");
    }
    if (hasGrown()) {
      all.add(trendSentence());
    }
    size.residentAtMost()
        .ifPresent(bytes -> all.add("At most " + Units.size(bytes) + " of it is resident."));
    return all.add(evidence).toString().strip().replace("  ", " ");
  }

  Finding withAdvice(String other) {
    return new Finding(cause, size, holder, maybeGarbage, what, evidence, other);
  }

  private String trendSentence() {
    long perMinute = Math.round(60 * bytesPerSecond().orElse(0));
    return switch (trend()) {
      case GROWING ->
          "It grows steadily"
              + (perMinute > 0 ? ", by " + Units.size(perMinute) + " a minute." : ".");
      case PAUSED -> "It grew for as long as the program was busy.";
      case UNDECIDED -> "";
      case RECENT -> "Most of it came at the very end.";
      case BOUNDED -> "It rises and falls, and does not keep growing.";
      case FILLED -> "It has levelled off.";
    };
  }
}
