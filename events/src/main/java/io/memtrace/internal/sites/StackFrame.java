package io.memtrace.internal.sites;

import io.memtrace.internal.ledger.Named;
import org.jspecify.annotations.Nullable;

/** A method and a line, as {@code package.Class.method:41}, or a mark in brackets. */
public record StackFrame(int id, String label) implements Named {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StackFrame frame && label.equals(frame.label);
  }

  @Override
  public int hashCode() {
    return label.hashCode();
  }
}
