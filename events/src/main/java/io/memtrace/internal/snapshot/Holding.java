package io.memtrace.internal.snapshot;

import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.sites.Stack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one stack holds on a path.
 *
 * @param stack null for the rest of the path's bytes, which have no site
 * @param library the native library that allocated, if one did
 * @param lastSeen where pooled buffers were last retained or handed on
 */
public record Holding(
    PathNode node,
    @Nullable Stack stack,
    @Nullable String library,
    @Nullable Stack lastSeen,
    long bytes,
    long count,
    boolean estimated) {

  /** The labels, from the top. */
  public List<String> path() {
    return node.labels();
  }

  /** The innermost frame of the program's own code, without its package. */
  public @Nullable String site() {
    return stack == null ? null : OwnCode.site(stack);
  }

  /** The same of {@link #lastSeen}, or else its innermost frame or its mark. */
  public @Nullable String lastSeenAt() {
    if (lastSeen == null) {
      return null;
    }
    String own = OwnCode.site(lastSeen);
    return own != null ? own : OwnCode.frames(lastSeen).stream().findFirst().orElse(null);
  }

  /** Innermost first, without memtrace's own. */
  public List<String> frames() {
    return stack == null ? List.of() : OwnCode.frames(stack);
  }

  Holding with(long newBytes, long newCount, boolean nowEstimated) {
    return new Holding(node, stack, library, lastSeen, newBytes, newCount, nowEstimated);
  }
}
