package io.memtrace.analyzer.report.csv;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.words.Times;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row for each allocation, free and copy, written as the analysis reaches it. */
public final class CsvReport {
  private static final String HEADER =
      "time,thread,space,bytes,live,path,owner,event,direction,pid,process";

  private CsvReport() {}

  public static List<ProcessFigures> write(
      List<AnalysisRun> runs, Options options, OutputStream out) {
    CsvWriter csv = new CsvWriter(out);
    csv.add(HEADER).endRow();
    List<ProcessFigures> processes =
        runs.stream().map(run -> run.figures(new Rows(csv, run.id(), options.space()))).toList();
    options.requireSpace(processes);
    return processes;
  }

  private static final class Rows implements Listener {
    private static final long MILLION = 1_000_000;

    private final CsvWriter csv;
    private final String pid;
    private final int process;
    private final @Nullable String onlySpace;
    private final CsvCellCache<String> names = new CsvCellCache<>(name -> name);
    private final CsvCellCache<ScopePath> paths =
        new CsvCellCache<>(path -> String.join("/", path.labels()));
    private long millisecond = -1;
    private String toTheMillisecond = "";

    Rows(CsvWriter csv, ProcessId id, @Nullable String onlySpace) {

      this.csv = csv;
      this.pid = id.pid().isPresent() ? Long.toString(id.pid().getAsLong()) : "";
      this.process = id.index();
      this.onlySpace = onlySpace;
    }

    @Override
    public Set<Detail> details() {
      return Set.of(Detail.THREADS);
    }

    @Override
    public void allocated(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
      change("allocation", event, where, owner, space);
    }

    @Override
    public void freed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
      change("free", event, where, owner, space);
    }

    @Override
    public void copied(Event event, ScopePath where, Direction direction) {
      if (onlySpace == null) {
        begin(event).add("").add(event.bytes()).add("").add(paths.of(where)).add("");
        csv.add("copy").add(direction.toString()).add(pid).add(process).endRow();
      }
    }

    private void change(
        String kind, Event event, ScopePath where, ScopePath owner, LiveSpace space) {
      if (onlySpace == null || onlySpace.equals(space.name())) {
        begin(event).add(names.of(space.name())).add(event.bytes()).add(space.live());
        csv.add(paths.of(where)).add(paths.of(owner));
        csv.add(kind).add("").add(pid).add(process).endRow();
      }
    }

    private CsvWriter begin(Event event) {
      return csv.add(toTheMicrosecond(event.time())).add(names.of(event.thread().name()));
    }

    /** Formatting a date costs more than the rest of a row, so rows share it. */
    private String toTheMicrosecond(long time) {
      if (time / MILLION != millisecond) {
        millisecond = time / MILLION;
        toTheMillisecond = Times.iso(time).replace("Z", "");
      }
      return toTheMillisecond + Long.toString(1000 + time % MILLION / 1000).substring(1) + "Z";
    }
  }
}
