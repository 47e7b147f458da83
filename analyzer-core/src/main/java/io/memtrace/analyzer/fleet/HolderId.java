package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.why.Attribution;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Finding;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes findings in different processes the same holder.
 *
 * @param path the labels of its scopes, only where it has no site
 * @param name the pattern of the threads' names, or the class of the loaders
 */
public record HolderId(
    Cause cause,
    @Nullable String space,
    @Nullable String library,
    @Nullable String site,
    @Nullable String lastSeen,
    @Nullable String name,
    List<String> path)
    implements Serializable {
  static HolderId of(Finding finding) {
    Attribution holder = finding.holder();
    return holder == null
        ? new HolderId(finding.cause(), null, null, null, null, null, List.of())
        : new HolderId(
            finding.cause(),
            holder.space(),
            holder.library(),
            holder.site(),
            holder.lastSeen(),
            holder.name(),
            holder.site() == null ? List.copyOf(holder.path()) : List.of());
  }

  /** Another release of the program has the same holder on other lines. */
  HolderId withoutLines() {
    return new HolderId(cause, space, library, method(site), method(lastSeen), name, path);
  }

  private static @Nullable String method(@Nullable String frame) {
    return frame == null ? null : Frames.method(frame);
  }
}
