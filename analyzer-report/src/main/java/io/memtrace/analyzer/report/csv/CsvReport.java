package io.memtrace.analyzer.report.csv;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.words.Times;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A row for each allocation, free and copy, written as the replay reaches it. */
public final class CsvReport implements Listener {
  private static final String HEADER =
      "time,thread,space,bytes,live,path,owner,event,direction,pid,process";
  private static final long MILLION = 1_000_000;

  private final CsvWriter csv;
  private final String pid;
  private final int process;
  private final Options options;
  private final CsvCellCache<String> names = new CsvCellCache<>(name -> name);
  private final CsvCellCache<ScopePath> paths =
      new CsvCellCache<>(path -> String.join("/", path.labels()));
  private final Set<Site> ofLedger = new HashSet<>();

  private long millisecond = -1;
  private String toTheMillisecond = "";

  private CsvReport(CsvWriter csv, ProcessId id, Options options) {
    this.csv = csv;
    this.pid = id.pid().isPresent() ? Long.toString(id.pid().getAsLong()) : "";
    this.process = id.index();
    this.options = options;
  }

  public static List<ProcessFigures> write(
      List<AnalysisRun> runs, Options options, OutputStream out) {
    CsvWriter csv = new CsvWriter(out);
    csv.add(HEADER).endRow();
    List<ProcessFigures> processes =
        runs.stream().map(run -> new CsvReport(csv, run.id(), options).follow(run)).toList();
    options.requireSpace(processes);
    return processes;
  }

  /** The ledger's sites have no events, so with stacks each stack gets a row at the end. */
  private ProcessFigures follow(AnalysisRun run) {
    ProcessFigures figures = run.figures(this);
    for (SiteFigures each : figures.sites()) {
      String space = each.site().space();
      if (each.node().isFrame()
          && each.live() > 0
          && options.shows(space)
          && ofLedger.contains(each.site())) {
        begin(run.window().to()).add("").add(names.of(space)).add(each.live());
        csv.add(figures.figure(null, space, Figure.LIVE).orElse(0))
            .add("")
            .add(paths.of(each.node()));
        end(each.estimated() ? "held_estimated" : "held", "");
      }
    }
    return figures;
  }

  @Override
  public Set<Detail> details() {
    return Set.of(Detail.THREADS);
  }

  @Override
  public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    if (options.shows(space.name())) {
      begin(event).add(names.of(space.name())).add(event.bytes());
      if (space.info.lacksFrees()) {
        csv.add("");
      } else {
        csv.add(space.live());
      }
      csv.add(paths.of(where)).add(paths.of(owner));
      end(event.kind() == EventKind.FREE ? "free" : "allocation", "");
    }
  }

  @Override
  public void copied(Event event, ScopePath where, Direction direction) {
    if (options.space() == null) {
      begin(event).add("").add(event.bytes()).add("").add(paths.of(where)).add("");
      end("copy", direction.toString());
    }
  }

  /**
   * These rows are no calls, so a script that adds up calls gets them only if it names the space.
   */
  @Override
  public void totalsBalanced(long time, List<? extends LiveSpace> spaces, List<HeldBytes> changes) {
    for (HeldBytes change : changes) {
      LiveSpace space = change.space();
      if (space.name().equals(options.space()) && change.bytes() != 0) {
        begin(time)
            .add("")
            .add(names.of(space.name()))
            .add(Math.abs(change.bytes()))
            .add(space.live());
        csv.add("").add(paths.of(change.path()));
        end(change.bytes() > 0 ? "rise" : "fall", "");
      }
    }
  }

  @Override
  public void sitesStarted(List<HeldAtSite> held) {
    held.forEach(each -> ofLedger.add(each.site()));
  }

  @Override
  public void sitesBalanced(long time, List<HeldAtSite> changes) {
    sitesStarted(changes);
  }

  private CsvWriter begin(Event event) {
    return begin(event.time()).add(names.of(event.thread().name()));
  }

  /** Formatting a date costs more than the rest of a row, so rows share it. */
  private CsvWriter begin(long time) {
    if (time / MILLION != millisecond) {
      millisecond = time / MILLION;
      toTheMillisecond = Times.iso(time).replace("Z", "");
    }
    String micros = Long.toString(1000 + time % MILLION / 1000).substring(1);
    return csv.add(toTheMillisecond + micros + "Z");
  }

  private void end(String event, String direction) {
    csv.add(event).add(direction).add(pid).add(process).endRow();
  }
}
