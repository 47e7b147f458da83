package io.memtrace.analyzer.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.event.WatchedProcess;
import io.memtrace.analyzer.model.ResidentSample;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.recording.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches any running JVM for a while, and loads nothing into it. It reads the kernel's map, and
 * has the JVM's own recorder tell the rest. Where only one of the two works, it goes on with that.
 */
public final class Watch {
  /** JFR takes some tens of MiB as it starts, which must not be what gets a JVM killed. */
  private static final long ROOM_FOR_JFR = 96 << 20;

  private static final long MOST_READINGS = 60;
  private static final long POLL_NANOS = 100_000_000;

  private final long pid;
  private final Duration duration;
  private final Consumer<String> notes;
  private final List<Observation> seen = new ArrayList<>();
  private JvmInfo info = JvmInfo.NONE;
  private @Nullable AttachedJvm jvm;
  private long nextReading;

  /** However slow the readings are, one is due at the end. */
  private long lastReading;

  /** What the user should know goes to {@code notes}. */
  public Watch(long pid, Duration duration, Consumer<String> notes) {
    this.pid = pid;
    this.duration = duration;
    this.notes = notes;
  }

  /** Call it once. There is one process, unless the JVM has several copies of the library. */
  public List<EventSource> processes(Progress progress) {
    try {
      return recorded(progress);
    } catch (DataException cannotRecord) {
      if (!ProcFiles.runsJvm(pid)
          || !Long.toString(pid).equals(ProcFiles.status(pid).get("Tgid"))) {
        throw cannotRecord;
      }
      notes.accept("reading only the kernel's map, since " + cannotRecord.getMessage());
      return List.of(unrecorded());
    }
  }

  private List<EventSource> recorded(Progress progress) {
    AttachedJvm attached = ShortRecording.attach(pid);
    boolean usesMemtrace;
    try {
      info = JvmInfo.ask(attached);
      usesMemtrace = attached.usesMemtrace();
    } catch (IOException failure) {
      throw AttachedJvm.noAnswer(pid, failure);
    }
    jvm = attached;
    if (info.limit() > 0
        && info.limit() - ProcFiles.bytes(pid, "RssAnon") < ROOM_FOR_JFR
        && !runsJfr()) {
      throw new DataException("process " + pid + " is too near its limit to start a recording");
    }
    try (ShortRecording recording = new ShortRecording(pid, attached, notes)) {
      Path file = recording.takeWholeProcess(duration, usesMemtrace, this::readIfDue);
      List<EventSource> all =
          Recording.openAny(List.of(file.toString()), InputStream.nullInputStream(), progress)
              .processes();
      return all.stream().map(this::withWhatWasSeen).toList();
    }
  }

  /** The agent reads the map from inside, where it can tell more. */
  private EventSource withWhatWasSeen(EventSource recorded) {
    AtomicBoolean brokenDown = new AtomicBoolean();
    recorded.observations(
        each -> brokenDown.compareAndSet(false, each instanceof Observation.Breakdown));
    List<Observation> outside = brokenDown.get() ? List.of() : List.copyOf(seen);
    return new WatchedProcess(pid, recorded.extent().span(), outside, recorded);
  }

  private EventSource unrecorded() {
    seen.clear();
    nextReading = 0;
    lastReading = 0;
    long start = now();
    boolean over = false;
    while (!over) {
      over =
          (lastReading != 0 && now() >= lastReading)
              || ProcFiles.status(pid).get("VmRSS") == null
              || nextReading == Long.MAX_VALUE;
      if (readIfDue()) {
        note(Quantity.THREADS, Long.parseLong(ProcFiles.status(pid).getOrDefault("Threads", "0")));
      }
      LockSupport.parkNanos(Math.min(POLL_NANOS, duration.toNanos()));
    }
    note(Quantity.CONTAINER_LIMIT, info.limit());
    return new WatchedProcess(pid, new TimeRange(start, now()), List.copyOf(seen), null);
  }

  /** Reading the map holds up the process's own mmap calls, so it is done rarely. */
  private boolean readIfDue() {
    long time = now();
    if (time < nextReading || !ProcFiles.exist()) {
      return false;
    }
    try (Stream<String> smaps = Files.lines(ProcFiles.of(pid, "smaps"), ISO_8859_1)) {
      ResidentSample sample = KernelMap.read(smaps, info, time);
      if (sample.resident() > 0) {
        seen.add(new Observation.Breakdown(sample, 0));
      }
      lastReading = lastReading == 0 ? time + duration.toNanos() : lastReading;
      nextReading = Math.min(lastReading, time + Math.max(10 * (now() - time), pause()));
      note(Quantity.METASPACE, jvm == null ? 0 : JvmInfo.metaspaceOf(jvm));
    } catch (IOException | UncheckedIOException ended) {
      nextReading = Long.MAX_VALUE;
    }
    return true;
  }

  private long pause() {
    long whole = duration.toNanos();
    return Math.max(whole / MOST_READINGS, Math.min(whole / 4, 1_000_000_000));
  }

  private void note(Quantity quantity, long value) {
    if (value > 0) {
      seen.add(new Observation.Level(now(), quantity, "", value));
    }
  }

  /** Asking the JVM would load JFR's classes, so this goes by the names of its threads. */
  private boolean runsJfr() {
    try (Stream<Path> threads = Files.list(ProcFiles.of(pid, "task"))) {
      for (Path thread : threads.toList()) {
        if (Files.readString(thread.resolve("comm"), ISO_8859_1).startsWith("JFR Recorder")) {
          return true;
        }
      }
      return false;
    } catch (IOException | UncheckedIOException threadEnded) {
      return false;
    }
  }

  private static long now() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }
}
