package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.model.TimeRange;

/** What the collector said of the Java heap. */
final class HeapUse {
  final Series committed;

  /** What was in use after each collection. */
  final Series surviving;

  /**
   * The most that was ever in use, as far as it is still committed. Those pages were written to, so
   * this is near the resident part, where the committed size can be many times that.
   */
  final Series touched;

  private final TimeRange window;
  private long mostUsed;

  /** When the last collection before the window's end ran; 0 if none is known. */
  private long lastCollection;

  /** Whether the recording has the collector's events, so that a collection would be in it. */
  boolean watched;

  HeapUse(TimeRange window) {
    this.window = window;
    committed = new Series(window);
    surviving = new Series(window);
    touched = new Series(window);
  }

  void add(Observation.Heap heap) {
    watched = true;
    mostUsed = Math.min(heap.committed(), Math.max(mostUsed, heap.used()));
    committed.add(heap.time(), heap.committed());
    touched.add(heap.time(), mostUsed);
    if (heap.afterCollection() && heap.time() <= window.to()) {
      surviving.add(heap.time(), heap.used());
      lastCollection = heap.time();
    }
  }

  /** Whether most of a level's growth came after the last collection. */
  boolean isUncollected(Series level) {
    long atCollection = level.at(Math.max(window.from(), lastCollection));
    return watched && level.last() - atCollection > level.growth() / 2;
  }
}
