package io.memtrace.analyzer.event;

import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The labels of one ledger's paths, spaces, native libraries and call stacks, by their ids.
 *
 * @param limitsReached the limits past which the library merged paths or spaces, in order
 */
public record Names(
    Map<Integer, PathName> paths,
    Map<Integer, SpaceInfo> spaces,
    Map<Integer, String> libraries,
    Map<Integer, CallStack> stacks,
    List<String> limitsReached) {
  /** For a source that has no sites. */
  public Names(
      Map<Integer, PathName> paths,
      Map<Integer, SpaceInfo> spaces,
      Map<Integer, String> libraries,
      List<String> limitsReached) {
    this(paths, spaces, libraries, Map.of(), limitsReached);
  }

  /**
   * A path's last label.
   *
   * @param parent the id of the path above, which is lower; 0 at the top
   * @param limits those that merged other paths into it. A user's own "(other)" has none
   */
  public record PathName(int parent, String label, Set<String> limits) {}
}
