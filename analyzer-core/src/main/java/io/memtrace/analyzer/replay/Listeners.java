package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.footprint.FootprintBuilder;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.result.Block;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** All who follow one replay. They hear of nothing outside its window. */
final class Listeners {
  /** Every replay has it. Kept apart, it is called directly for each event. */
  private final FootprintBuilder footprint;

  private final Listener[] others;
  private final Set<Detail> details = EnumSet.noneOf(Detail.class);
  private final boolean wantBlocks;

  /** Whether the replay is inside its window. */
  boolean inWindow;

  Listeners(FootprintBuilder footprint, List<Listener> others) {
    this.footprint = footprint;
    this.others = others.toArray(new Listener[0]);
    others.forEach(listener -> details.addAll(listener.details()));
    wantBlocks = details.contains(Detail.BLOCKS);
  }

  /** What any of them needs. The caller may change the set. */
  Set<Detail> details() {
    return EnumSet.copyOf(details);
  }

  void tell(Consumer<Listener> news) {
    if (inWindow) {
      news.accept(footprint);
      for (Listener listener : others) {
        news.accept(listener);
      }
    }
  }

  /** It and the two below are too frequent for {@link #tell}. Call them inside the window only. */
  void blockBegan(Event event) {
    for (Listener listener : others) {
      listener.blockBegan(event);
    }
  }

  void changed(Event event, ExpectedBalance acting, PathSpaceCounters holder) {
    ScopePath where = acting.counters.path.name;
    footprint.changed(event, where, holder.path.name, holder.space);
    for (Listener listener : others) {
      listener.changed(event, where, holder.path.name, holder.space);
    }
  }

  void blockEnded(ReplayBlock block, long time) {
    if (wantBlocks) {
      Block result = block.result(time);
      tell(listener -> listener.blockEnded(result));
    }
  }
}
