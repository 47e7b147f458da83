package io.memtrace.analyzer.footprint;

import com.carrotsearch.hppc.LongArrayList;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.result.Footprint.Comparison;
import io.memtrace.analyzer.result.Footprint.Kind;
import io.memtrace.analyzer.result.Footprint.Meter;
import io.memtrace.analyzer.result.Footprint.Part;
import io.memtrace.analyzer.result.Gap;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.result.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Works out a {@link Footprint}: it notes what was tracked at the very moment of a reading. */
public final class FootprintBuilder implements Listener {

  /** The live bytes by space at a reading, and when the last checkpoint before it was. */
  private record Snapshot(Map<String, Long> live, long balanced, Totals totals) {}

  /**
   * When the totals-only spaces were last balanced, and the resident parts that were known then.
   */
  private record Totals(long time, Map<String, Long> resident) {
    static Totals of(long time, List<? extends LiveSpace> spaces) {
      Map<String, Long> resident = new HashMap<>();
      for (LiveSpace space : spaces) {
        space.libraries().resident().ifPresent(bytes -> resident.put(space.name(), bytes));
      }
      return new Totals(time, resident);
    }
  }

  private final ResidentSamples gauges;
  private final List<ResidentSamples.Sample> samples;
  private final List<Snapshot> snapshots = new ArrayList<>();
  private final Set<LiveSpace> corrected = new HashSet<>();
  private final Map<String, Meter> devices = new TreeMap<>();
  private final Map<String, Integer> serials = new HashMap<>();

  /**
   * By serial. They change only with a call or a complete checkpoint, unlike {@link
   * LiveSpace#live}.
   */
  private final LongArrayList live = new LongArrayList();

  private long nextReading;
  private long balanced;
  private Totals totals = new Totals(0, Map.of());

  public FootprintBuilder(EventSource source, TimeRange window) {
    gauges = new ResidentSamples(source, window);
    samples = gauges.samples();
    nextReading = timeOfNextReading();
  }

  @Override
  public void started(long time, List<HeldBytes> held) {
    balanced = time;
    held.forEach(holding -> note(holding.space()));
    totals = Totals.of(time, held.stream().map(HeldBytes::space).distinct().toList());
  }

  @Override
  public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    reach(event.time());
    note(space);
  }

  @Override
  public void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {
    corrected.add(space);
  }

  @Override
  public void balanced(long time) {
    reach(time);
    corrected.forEach(this::note);
    corrected.clear();
    balanced = time;
  }

  @Override
  public void totalsBalanced(long time, List<? extends LiveSpace> spaces, List<HeldBytes> changes) {
    reach(time);
    spaces.forEach(this::note);
    totals = Totals.of(time, spaces);
  }

  /**
   * Only a block's own reading will do. The periodic one repeats it up to a second later, when the
   * tracked bytes may be quite different.
   */
  @Override
  public void deviceRead(Gauge usage) {
    Integer serial = serials.get(usage.of());
    Part tracked =
        new Part(Kind.TRACKED, usage.of(), serial == null ? 0 : live.get(serial), usage.time());
    Comparison now = new Comparison(usage.time(), usage.bytes(), List.of(tracked));
    Meter before = devices.get(usage.of());
    Comparison highest = before == null ? now : before.highest();
    devices.put(
        usage.of(), new Meter(usage.of(), usage.bytes() < highest.measured() ? highest : now, now));
  }

  @Override
  public void finished(long time) {
    reach(Long.MAX_VALUE);
  }

  /** The result, once the replay that it listened to has ended. */
  public Footprint build(
      List<SpaceFigures> spaces, List<PathFigures> paths, boolean light, List<Gap> gaps) {
    Predicate<TimeRange> totalsOnly =
        when ->
            light
                || gaps.stream()
                    .anyMatch(
                        gap ->
                            gap.cause() == Warning.Code.TOTALS_ONLY && gap.when().overlaps(when));
    long peak = gauges.peakResident;
    for (PathFigures path : paths) {
      peak = Math.max(peak, path.orZero(Reading.CPU_HWM));
    }
    return new Footprint(
        peak == 0 ? OptionalLong.empty() : OptionalLong.of(peak),
        gauges.peakResidentBound(),
        gauges.containerLimit(),
        gauges.firstResident,
        samples.isEmpty()
            ? Optional.empty()
            : Optional.of(
                new Meter(
                    "resident", compare(0, spaces, totalsOnly), compare(1, spaces, totalsOnly))),
        List.copyOf(devices.values()),
        gauges.files.mostResidentFirst());
  }

  private Comparison compare(
      int index, List<SpaceFigures> spaces, Predicate<TimeRange> totalsOnly) {
    Gauge reading = samples.get(index).resident();
    Snapshot then = snapshots.get(index);
    TimeRange moment = new TimeRange(reading.time(), reading.time());
    long time = totalsOnly.test(moment) ? then.balanced : reading.time();
    List<Part> parts = new ArrayList<>(samples.get(index).jvmParts());
    for (SpaceFigures space : spaces) {
      String name = space.name();
      long bytes = then.live.getOrDefault(name, 0L);
      long known = space.totalsOnly() ? then.totals.time : time;
      switch (space.info().location()) {
        case PROCESS -> parts.add(new Part(Kind.TRACKED, name, bytes, known));
        case MAPPED -> parts.add(new Part(Kind.MAPPED, name, bytes, known));
        case UNKNOWN -> parts.add(new Part(Kind.OTHER_SPACE, name, bytes, known));
        case DEVICE -> {}
      }
      Long resident = then.totals.resident.get(name);
      if (resident != null && space.info().location() == SpaceInfo.Location.MAPPED) {
        parts.add(new Part(Kind.TRACKED_RESIDENT, name, resident, known));
      }
    }
    parts.sort(Comparator.comparing(Part::kind));
    return new Comparison(reading.time(), reading.bytes(), List.copyOf(parts));
  }

  /** Takes the readings that lie before a change. */
  private void reach(long time) {
    while (nextReading < time) {
      Map<String, Long> now = new HashMap<>();
      serials.forEach((name, serial) -> now.put(name, live.get(serial)));
      snapshots.add(new Snapshot(now, balanced, totals));
      nextReading = timeOfNextReading();
    }
  }

  private long timeOfNextReading() {
    int next = snapshots.size();
    return next < samples.size() ? samples.get(next).resident().time() : Long.MAX_VALUE;
  }

  private void note(LiveSpace space) {
    int serial = space.serial;
    if (serial >= live.elementsCount) {
      live.resize(serial + 1);
    }
    if (live.buffer[serial] == 0) {
      serials.putIfAbsent(space.name(), serial);
    }
    live.buffer[serial] = space.live();
  }
}
