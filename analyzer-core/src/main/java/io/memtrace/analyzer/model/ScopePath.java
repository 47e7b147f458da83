package io.memtrace.analyzer.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A chain of labels from the top, or a stack frame that continues one.
 *
 * @param serial counts from 0 in its process, a parent before its children. Good as an array index
 * @param depth 1 at the top
 * @param limits those past which the library merged other paths into it
 */
public record ScopePath(
    @Nullable ScopePath parent,
    String label,
    int serial,
    int depth,
    boolean isFrame,
    Set<String> limits) {
  /** Whether it stands for work outside any scope. */
  public boolean isUnscoped() {
    return parent == null && label.equals("(unscoped)");
  }

  /** Itself or, for a frame, the path that the frame continues. */
  public ScopePath scope() {
    return isFrame && parent != null ? parent.scope() : this;
  }

  /** The labels from the top down to this one. */
  public List<String> labels() {
    List<String> labels = parent == null ? new ArrayList<>() : parent.labels();
    labels.add(label);
    return labels;
  }

  @Override
  public int hashCode() {
    return serial;
  }
}
