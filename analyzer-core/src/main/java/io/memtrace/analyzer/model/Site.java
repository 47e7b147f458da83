package io.memtrace.analyzer.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where some of a path's memory in a space was allocated.
 *
 * @param path the scope, and never a frame
 * @param stack {@link CallStack#NONE} for the part of the path's memory that has no site
 * @param library the native library that made the call
 * @param lastSeenAt where a pooled buffer was last retained or handed on
 */
public record Site(
    ScopePath path,
    String space,
    CallStack stack,
    @Nullable String library,
    @Nullable CallStack lastSeenAt,
    OwnCode own) {
  /** The innermost frame of the program's own code, such as {@code Exporter.handle:41}. */
  public @Nullable String label() {
    return own.siteOf(stack);
  }

  /** See {@link OwnCode#through}. */
  public @Nullable String through() {
    return own.through(stack);
  }

  /** The program's own frame there or, if it has none, the innermost. */
  public @Nullable String lastSeen() {
    if (lastSeenAt == null || lastSeenAt.isEmpty()) {
      return null;
    }
    List<String> frames = lastSeenAt.frames();
    int index = own.indexIn(frames);
    return Frames.brief(frames.get(index < 0 ? frames.size() - 1 : index));
  }

  /** For example {@code pool:netty}, if this is memory that a pool allocated for its buffers. */
  public @Nullable String pool() {
    return stack.pool();
  }

  /** Sites with equal keys read the same in a report, although their outer frames may differ. */
  public List<@Nullable String> key() {
    String label = label();
    return Arrays.asList(label != null ? label : through(), stack.mark(), library, lastSeen());
  }
}
