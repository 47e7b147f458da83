package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Figure;

/**
 * How much a recording tells. It alone decides which figures were measured and which are absent.
 *
 * @param light whether it has totals only, and so no peaks and no blocks
 * @param knowsInitial whether a checkpoint said what was held at the start
 */
public record Fidelity(boolean light, boolean knowsInitial) {
  public boolean ofProcess(Figure figure) {
    return !figure.is(Figure.Trait.PATHS_ONLY) && ofPath(figure, false, false);
  }

  public boolean ofPath(Figure figure, boolean isFrame, boolean hasBlocks) {
    return (figure != Figure.INITIAL || knowsInitial)
        && !(figure.is(Figure.Trait.NEEDS_EVENTS) && light)
        && !(figure.is(Figure.Trait.COUNTS_FREES) && isFrame)
        && (!figure.is(Figure.Trait.NEEDS_BLOCKS) || hasBlocks);
  }
}
