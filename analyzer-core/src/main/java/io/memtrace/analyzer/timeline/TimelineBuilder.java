package io.memtrace.analyzer.timeline;

import com.carrotsearch.hppc.IntObjectHashMap;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.timeline.Timeline.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a {@link Timeline}, in memory that does not grow with the recording. */
public final class TimelineBuilder implements Listener {
  private static final int POINTS = 6000;
  private static final int STATES = 2000;

  /**
   * A space's states may always hold this many changes for each of its paths, and for each site.
   */
  private static final int CHANGES_PER_PATH = 4;

  private record Course(LiveSpace space, DownsampledSeries curve, HolderHistory states) {}

  private final TimeRange window;
  private final long changes;
  private final List<Course> courses = new ArrayList<>();
  private final Map<Line, DownsampledSeries> lines = new LinkedHashMap<>();
  private final Set<Line> readByBlocks = new HashSet<>();
  private final IntObjectHashMap<Course> bySerial = new IntObjectHashMap<>();
  private final ResidentPeak residentPeak;
  private final SiteIndex sites = new SiteIndex();
  private long failures;

  /** When the other spaces, and when the totals-only ones, last had a checkpoint; 0 for never. */
  private long balanced;

  private long totalsBalanced;

  /** {@code changes} is about how many changes the states of all spaces may hold together. */
  public TimelineBuilder(EventSource source, TimeRange window, long changes) {
    this(window, changes);
    source.gauges(this::draw);
  }

  TimelineBuilder(TimeRange window, long changes) {
    this.window = window;
    this.changes = changes;
    this.residentPeak = new ResidentPeak(window);
  }

  /** Call it after the replay. It thins to a part of the usual size, and cannot undo that later. */
  public Timeline build(List<FailedAllocation> listed, int divisor) {
    shrink(divisor);
    Map<String, Timeline.Course> built = new HashMap<>();
    Integer[] failureStates = new Integer[listed.size()];
    Arrays.fill(failureStates, -1);
    for (Course course : courses) {
      built.putIfAbsent(
          course.space.name(), new Timeline.Course(course.curve.points(), course.states.list()));
      for (int i = 0; i < listed.size(); i++) {
        if (listed.get(i).space().equals(course.space.name())) {
          failureStates[i] =
              course.states.indexOfFailure(i == listed.size() - 1 ? failures - 1 : i);
        }
      }
    }
    Map<Line, Timeline.Points> drawn = new LinkedHashMap<>();
    lines.forEach((line, curve) -> drawn.put(line, curve.points()));
    return new Timeline(
        Map.copyOf(built),
        Collections.unmodifiableMap(drawn),
        List.of(failureStates),
        residentPeak.unread(),
        sites.list());
  }

  private void shrink(int divisor) {
    lines.values().forEach(curve -> curve.finish(POINTS / divisor));
    for (Course course : courses) {
      course.curve.finish(POINTS / divisor);
      course.states.limit(STATES / divisor, allowance(course) / divisor);
    }
  }

  @Override
  public void started(long time, List<HeldBytes> held) {
    for (HeldBytes holding : held) {
      Course course = course(holding.space(), holding.space().live());
      course.states.change(holding.path(), holding.bytes());
    }
    courses.forEach(course -> drawResident(course.space, time));
  }

  @Override
  public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    follow(event.time(), owner, space);
  }

  @Override
  public void allocationFailed(long time, LiveSpace space) {
    course(space, 0).states.failed(failures++, time);
  }

  @Override
  public void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {
    long emptyUntil = space.info.totalsOnly() ? totalsBalanced : balanced;
    if (!bySerial.containsKey(space.serial) && emptyUntil != 0) {
      course(space, 0).curve.add(emptyUntil, 0);
    }
    HolderHistory states = course(space, 0).states;
    states.leave(time);
    states.change(owner, bytes);
  }

  @Override
  public void balanced(long time) {
    balanced = time;
    for (Course course : courses) {
      if (!course.space.info.totalsOnly()) {
        course.states.leave(time);
        arrive(course, time);
        course.states.sitesRead();
      }
    }
  }

  @Override
  public void sitesStarted(List<HeldAtSite> held) {
    held.forEach(this::changeSite);
  }

  @Override
  public void sitesBalanced(long time, List<HeldAtSite> changed) {
    changed.forEach(this::changeSite);
    courses.forEach(course -> course.states.sitesRead());
  }

  @Override
  public void totalsBalanced(long time, List<? extends LiveSpace> spaces, List<HeldBytes> changed) {
    changed.forEach(each -> corrected(time, each.path(), each.space(), each.bytes(), each.count()));
    totalsBalanced = time;
    for (LiveSpace space : spaces) {
      Course course = bySerial.get(space.serial);
      if (course != null) {
        course.states.leave(time);
        arrive(course, time);
        drawResident(space, time);
      }
    }
  }

  /** A block's reading has its true time, so it replaces the periodic ones that repeat it. */
  @Override
  public void deviceRead(Gauge usage) {
    Line line = new Line(usage.kind(), usage.of());
    if (readByBlocks.add(line)) {
      lines.remove(line);
    }
    draw(usage);
  }

  @Override
  public void finished(long time) {
    for (Course course : courses) {
      course.states.finish(time);
    }
    shrink(1);
  }

  /** The change is taken from the total, since a free of what was never seen changes less. */
  void follow(long time, ScopePath owner, LiveSpace space) {
    if (space.info.lacksFrees()) {
      return;
    }
    Course course = course(space, 0);
    course.states.leave(time);
    course.states.change(owner, space.live() - course.states.total);
    arrive(course, time);
  }

  private void changeSite(HeldAtSite change) {
    for (Course course : courses) {
      if (course.space.name().equals(change.site().space())) {
        course.states.changeSite(sites.change(change), change.bytes());
      }
    }
  }

  private void arrive(Course course, long time) {
    course.curve.add(time, course.space.live());
    course.states.enter(time);
    course.states.limit(STATES, allowance(course));
  }

  private long allowance(Course course) {
    return changes / courses.size()
        + (long) CHANGES_PER_PATH * (course.space.users() + sites.size());
  }

  private Course course(LiveSpace space, long initial) {
    Course course = bySerial.get(space.serial);
    if (course == null) {
      long from = window.from();
      course = new Course(space, new DownsampledSeries(from, POINTS), new HolderHistory(from));
      course.curve.add(from, initial);
      courses.add(course);
      bySerial.put(space.serial, course);
    }
    return course;
  }

  private void drawResident(LiveSpace space, long time) {
    space
        .libraries()
        .resident()
        .ifPresent(bytes -> draw(new Gauge(Gauge.Kind.RESIDENT, space.name(), time, bytes)));
  }

  private void draw(Gauge gauge) {
    residentPeak.take(gauge);
    Gauge.Kind kind =
        gauge.kind() == Gauge.Kind.NMT_HEAP ? Gauge.Kind.HEAP_COMMITTED : gauge.kind();
    boolean drawn =
        kind == Gauge.Kind.RESIDENT
            || kind == Gauge.Kind.HEAP_COMMITTED
            || kind == Gauge.Kind.DEVICE_USED;
    if (drawn && window.contains(gauge.time())) {
      lines
          .computeIfAbsent(
              new Line(kind, gauge.of()), unused -> new DownsampledSeries(window.from(), POINTS))
          .add(gauge.time(), gauge.bytes());
    }
  }
}
