package io.memtrace.analyzer.report.csv;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.result.Block;
import io.memtrace.analyzer.result.ProcessFigures;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of RAPIDS RAFT's memory log, with a row for each run of work in one block. */
public final class RaftCsvReport {
  private static final List<String> SOURCES =
      List.of("host", "pinned", "managed", "device", "workspace", "large_workspace");

  private RaftCsvReport() {}

  public static ProcessFigures write(AnalysisRun run, OutputStream out) {
    CsvWriter csv = new CsvWriter(out);
    csv.add("timestamp_us");
    for (String source : SOURCES) {
      Stream.of("_current", "_peak", "_total_alloc", "_total_freed")
          .forEach(column -> csv.add(source + column));
    }
    csv.add("nvtx_depth").add("nvtx_range").endRow();
    return run.figures(new Rows(csv, run.id().start()));
  }

  /** One group of four columns. */
  private static final class Source {
    long current;
    long peak;
    long allocated;
    long freed;
  }

  private static final class Rows implements Listener {
    private final CsvWriter csv;
    private final long origin;
    private final List<Source> sources = SOURCES.stream().map(unused -> new Source()).toList();
    private final Map<LiveSpace, Source> sourceBySpace = new HashMap<>();
    private final Map<LiveSpace, Long> liveBySpace = new HashMap<>();
    private final CsvCellCache<ScopePath> ranges =
        new CsvCellCache<>(path -> path.isUnscoped() ? "" : path.label());

    /** Null between rows. Work under a block that has ended has another's id, but its own path. */
    private @Nullable ScopePath path;

    private long block;
    private long time;

    Rows(CsvWriter csv, long origin) {
      this.csv = csv;
      this.origin = origin;
    }

    @Override
    public Set<Detail> details() {
      return Set.of(Detail.BLOCKS);
    }

    @Override
    public void started(long now, List<HeldBytes> held) {
      held.forEach(holding -> follow(holding.space()));
    }

    @Override
    public void blockBegan(Event event) {
      endRow();
    }

    @Override
    public void blockEnded(Block ended) {
      endRow();
    }

    @Override
    public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
      endRowOfAnother(event, where);
      if (path == null) {
        sources.forEach(source -> source.peak = source.current);
      }
      path = where;
      block = event.block();
      time = event.time();
      Source source = follow(space);
      source.allocated += event.kind() == EventKind.ALLOCATION ? event.bytes() : 0;
      source.freed += event.kind() == EventKind.FREE ? event.bytes() : 0;
    }

    @Override
    public void copied(Event event, ScopePath where, Direction direction) {
      endRowOfAnother(event, where);
    }

    @Override
    public void corrected(long now, ScopePath owner, LiveSpace space, long bytes, long count) {
      endRow();
      follow(space);
    }

    @Override
    public void finished(long now) {
      endRow();
    }

    private void endRowOfAnother(Event event, ScopePath where) {
      if (event.block() != block || !where.equals(path)) {
        endRow();
      }
    }

    private void endRow() {
      if (path != null) {
        csv.add((time - origin) / 1000);
        for (Source source : sources) {
          csv.add(source.current).add(source.peak).add(source.allocated).add(source.freed);
        }
        csv.add(path.isUnscoped() ? 0 : path.depth()).add(ranges.of(path)).endRow();
        path = null;
      }
    }

    /** Brings the columns of a space up to date with its live bytes. */
    private Source follow(LiveSpace space) {
      Source source = sourceBySpace.computeIfAbsent(space, this::sourceOf);
      Long before = liveBySpace.put(space, space.live());
      source.current += space.live() - (before == null ? 0 : before);
      source.peak = Math.max(source.peak, source.current);
      return source;
    }

    /** A space that has no columns gets a source that is never written. */
    private Source sourceOf(LiveSpace space) {
      int index =
          SOURCES.indexOf(
              space.info.location() == SpaceInfo.Location.DEVICE ? "device" : space.name());
      return index < 0 || space.name().equals("device") ? new Source() : sources.get(index);
    }
  }
}
