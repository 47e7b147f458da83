package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Figure;
import java.util.Set;

/**
 * How much a recording tells. It alone decides which figures were measured and which are absent.
 *
 * @param light whether it has totals only, and so no peaks and no blocks
 * @param knowsInitial whether a checkpoint said what was held at the start
 * @param totalsOnly the totals-only spaces that were tracked, whether they were used or not
 * @param untracked those that the agent could not track
 * @param withoutFrees those of which only the allocations were recorded
 */
public record Fidelity(
    boolean light,
    boolean knowsInitial,
    Set<String> totalsOnly,
    Set<String> untracked,
    Set<String> withoutFrees) {
  /** Whether the agent ran, which alone knows totals-only spaces. */
  public boolean hasAgent() {
    return !totalsOnly.isEmpty() || !untracked.isEmpty();
  }

  public boolean ofProcess(String space, Figure figure) {
    return !figure.is(Figure.Trait.PATHS_ONLY) && ofPath(space, figure, false, false);
  }

  public boolean ofPath(String space, Figure figure, boolean isFrame, boolean hasBlocks) {
    boolean totals = totalsOnly.contains(space);
    return !untracked.contains(space)
        && (!withoutFrees.contains(space)
            || figure == Figure.ALLOCATED
            || figure == Figure.ALLOCATIONS)
        && (figure != Figure.INITIAL || knowsInitial)
        && !(figure.is(Figure.Trait.NEEDS_EVENTS) && (light || totals))
        && (!figure.is(Figure.Trait.OF_TOTALS) || totals)
        && !(figure.is(Figure.Trait.COUNTS_FREES) && isFrame)
        && (!figure.is(Figure.Trait.NEEDS_BLOCKS) || hasBlocks);
  }
}
