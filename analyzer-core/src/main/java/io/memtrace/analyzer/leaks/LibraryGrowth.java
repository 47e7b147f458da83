package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Follows what each native library holds in each space. */
final class LibraryGrowth {
  private final Map<String, Map<String, HeldSeries>> bySpace = new HashMap<>();

  void start(LiveSpace space) {
    for (Libraries.Library library : space.libraries().holding()) {
      seriesOf(space.name()).put(library.name(), new HeldSeries(library.live(), 0));
    }
  }

  void follow(LiveSpace space, BusyClock clock) {
    Map<String, HeldSeries> series = seriesOf(space.name());
    Libraries now = space.libraries();
    now.holding()
        .forEach(library -> series.computeIfAbsent(library.name(), unused -> new HeldSeries(0, 0)));
    series.forEach((name, history) -> history.change(now.liveOf(name) - history.bytes(), 0, clock));
  }

  List<LibraryHolder> list(ProcessFigures process, BusyClock clock) {
    List<LibraryHolder> holders = new ArrayList<>();
    for (SpaceFigures space : process.spaces()) {
      for (Libraries.Library library : space.libraries().holding()) {
        HeldSeries history =
            seriesOf(space.name()).getOrDefault(library.name(), new HeldSeries(library.live(), 0));
        Trend trend = history.trendOfTotals(clock);
        boolean knowsStart = process.fidelity().knowsInitial();
        holders.add(
            new LibraryHolder(
                library,
                space.name(),
                knowsStart ? OptionalLong.of(history.addedBytes()) : OptionalLong.empty(),
                trend,
                history.bytesPerSecond(trend, clock)));
      }
    }
    holders.sort(
        Comparator.comparing((LibraryHolder holder) -> !holder.growing())
            .thenComparing(holder -> holder.trend() != Trend.PAUSED)
            .thenComparingLong(
                holder -> -holder.library().resident().orElse(holder.library().live())));
    return List.copyOf(holders);
  }

  /**
   * The ledger splits a space by path and by library, and not by both. Still, if a path holds 90 of
   * 100 bytes and a library 80, at least 70 of the path's are that library's.
   *
   * @return the library that must hold more than half of a path's bytes, or null
   */
  static @Nullable String behind(long live, SpaceFigures space) {
    long total = space.figures().orZero(Figure.LIVE);
    return space.libraries().holding().stream()
        .filter(library -> live - (total - library.live()) > live / 2)
        .filter(library -> !library.servesOthers())
        .map(Libraries.Library::name)
        .findFirst()
        .orElse(null);
  }

  private Map<String, HeldSeries> seriesOf(String space) {
    return bySpace.computeIfAbsent(space, unused -> new HashMap<>());
  }
}
