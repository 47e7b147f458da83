package io.memtrace.analyzer.result;

import io.memtrace.analyzer.words.Text;
import java.io.Serializable;

/** Something that the reader of a report must know. The message says what to do about it. */
public record Warning(Code code, String message) implements Serializable {
  /** The kinds of warning. */
  public enum Code {
    EVENTS_MISSING(true),
    REPORTS_LOST(true),
    UNFINISHED_CHUNK(true),
    DAMAGED(true),
    TOTALS_ONLY(true),
    SAMPLED(true),
    NO_FREES(true),
    RELEASE_FAILED(false),
    ALLOCATION_FAILED(false),
    LIMIT_REACHED(false),
    SCOPE_MISUSE(false),
    SPACE_INCOMPLETE(false),
    NOT_TRACKED(false);

    private final boolean inexact;

    Code(boolean inexact) {
      this.inexact = inexact;
    }

    public String key() {
      return Text.key(this).replace('_', '-');
    }

    public boolean makesInexact() {
      return inexact;
    }
  }
}
