package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.process.Polling;
import io.memtrace.analyzer.process.Signals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A recording of some seconds, taken from a running JVM. Closing it deletes its file. */
public final class ShortRecording implements AutoCloseable {
  /** In the names of recordings that turn the per-call events off, and so do not mind another. */
  private static final String LIGHT = "memtrace-light-";

  private static final Pattern OTHER_RECORDING =
      Pattern.compile("(?m)^Recording \\d+: name=(?!" + LIGHT + ").*\\((running|delayed)\\)\\s*$");

  /** The JVM ends the recording by itself this much later, should memtrace be killed. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private static final Duration POLL = Duration.ofMillis(100);

  /** Left free on the disk, since JFR ends a JVM whose repository it cannot write to. */
  private static final long SPARE_BYTES = 16 << 20;

  private final long pid;
  private final AttachedJvm jvm;
  private final Consumer<String> notes;
  private final SharedFolder folder;

  /**
   * Attaches to a JVM that has the library or the agent. What the user should know goes to {@code
   * notes}.
   */
  public ShortRecording(long pid, Consumer<String> notes) {
    this(pid, requireMemtrace(pid), notes);
  }

  ShortRecording(long pid, AttachedJvm jvm, Consumer<String> notes) {
    this.pid = pid;
    this.notes = notes;
    this.jvm = jvm;
    folder = SharedFolder.create(pid, "memtrace-attach-");
  }

  private static AttachedJvm requireMemtrace(long pid) {
    AttachedJvm jvm = attach(pid);
    try {
      if (!jvm.usesMemtrace()) {
        throw new DataException(
            "process %s has no memtrace events to give: it has not called the library, and has no agent. Load the agent into it with: memtrace attach %1$s --load. Or leave it as it is, and try: memtrace why %1$s"
                .formatted(pid));
      }
    } catch (IOException failure) {
      throw AttachedJvm.noAnswer(pid, failure);
    }
    return jvm;
  }

  /** The test cannot be in {@link AttachedJvm}, which does not link without the module. */
  static AttachedJvm attach(long pid) {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new DataException(
          "this Java runtime cannot attach, as it lacks the module jdk.attach; run memtrace on a JDK");
    }
    return AttachedJvm.of(pid);
  }

  /** Records, and returns the file. A signal to memtrace cuts the time short. */
  public Path take(Duration duration, boolean full) {
    return take(duration, !full, silencing -> settings(full, silencing), () -> {});
  }

  /**
   * Takes the JDK's events on memory too, which any JVM has. {@code meanwhile} runs often while it
   * records.
   */
  Path takeWholeProcess(Duration duration, boolean usesMemtrace, Runnable meanwhile) {
    return take(
        duration,
        usesMemtrace,
        silencing -> (silencing ? light() + " settings=" : "") + folder.handOver("why.jfc"),
        meanwhile);
  }

  private Path take(
      Duration duration,
      boolean maySilence,
      Function<Boolean, String> settings,
      Runnable meanwhile) {
    if (folder.room() < SPARE_BYTES / 4) {
      throw new DataException(
          "the disk of %s is nearly full, and JFR would end process %s if it could not write there"
              .formatted(folder.there().getParent(), pid));
    }
    String fileName = "memtrace-" + pid + ".jfr";
    Path file = folder.here().resolve(fileName);
    folder.letWrite(pid, file);
    CompletableFuture<String> signal = new CompletableFuture<>();
    try (Signals signals = new Signals(Signals.ENDING, name -> cutShort(signal, name))) {
      boolean silencing = maySilence && !hasOtherRecordings();
      String name = (silencing ? LIGHT : "") + folder.here().getFileName();
      start(name, folder.there().resolve(fileName), duration, settings.apply(silencing));
      try {
        meanwhile.run();
        await(duration, signal, silencing, meanwhile);
      } finally {
        stop(name);
      }
    } catch (IOException failure) {
      awaitEnd(failure);
    }
    if (file.toFile().length() == 0) {
      throw new DataException(
          "process "
              + pid
              + " wrote no recording: it was killed, or "
              + folder.there().getParent()
              + " is full");
    }
    return file;
  }

  @Override
  public void close() {
    folder.scratch().close();
  }

  /**
   * All recordings of a JVM share their settings, and turning an event off silences those that rely
   * on its default. So beside another, a light recording names no setting and takes what comes.
   */
  private String settings(boolean full, boolean silencing) {
    if (full) {
      notes.accept(
          "--full turns on every memtrace event, with allocation stacks, for any other recordings of process "
              + pid
              + " too, until it ends");
      return folder.handOver("stacks.jfc");
    }
    if (silencing) {
      notes.accept(
          "taking a light recording of who holds what; --full adds peaks, blocks and stacks");
      return light();
    }
    notes.accept(
        "process "
            + pid
            + " has another recording, so this one shares its settings and changes none");
    return "none";
  }

  private String light() {
    return folder.handOver("light.jfc") + " memtrace.Balance#period=1s";
  }

  private boolean hasOtherRecordings() throws IOException {
    return OTHER_RECORDING.matcher(jvm.execute("JFR.check")).find();
  }

  private void start(String name, Path file, Duration duration, String settings)
      throws IOException {
    long seconds = duration.plus(GRACE).toSeconds();
    String reply =
        jvm.execute(
            "JFR.start name="
                + name
                + " filename=\""
                + file
                + "\" duration="
                + seconds
                + "s settings="
                + settings);
    if (!reply.contains("Started recording")) {
      throw new DataException("process " + pid + " did not start a recording: " + reply.strip());
    }
  }

  /** A JVM that is slow to answer may have ended the recording itself, and still be writing it. */
  private void stop(String name) throws IOException {
    if (!jvm.execute("JFR.stop name=" + name).contains("Stopped recording")) {
      Polling.until(() -> !isListed(name));
    }
  }

  private boolean isListed(String name) {
    try {
      return jvm.execute("JFR.check").contains(name);
    } catch (IOException ended) {
      return false;
    }
  }

  private void await(
      Duration duration, CompletableFuture<String> signal, boolean silencing, Runnable meanwhile)
      throws IOException {
    long roomAtFirst = folder.room();
    long end = System.nanoTime() + duration.toNanos();
    for (long left = duration.toNanos(); left > 0; left = end - System.nanoTime()) {
      if (!signal
          .copy()
          .completeOnTimeout("", Math.min(left, POLL.toNanos()), TimeUnit.NANOSECONDS)
          .join()
          .isEmpty()) {
        notes.accept("interrupted, so the recording is shorter");
        return;
      }
      meanwhile.run();
      // JFR needs the recording's size again to write the file.
      long room = folder.room();
      if (room < 2 * (roomAtFirst - room) + SPARE_BYTES) {
        notes.accept(folder.there().getParent() + " is filling up, so the recording is shorter");
        return;
      }
      // Asked in any case, since it is also how the end of the JVM shows.
      boolean accompanied = hasOtherRecordings();
      if (accompanied && silencing) {
        notes.accept(
            "another recording began in process "
                + pid
                + ", so this one ended early to leave it its events");
        return;
      }
    }
  }

  /** A JVM that exits stops answering, and writes its recordings on the way out. */
  private void awaitEnd(IOException failure) {
    if (!Polling.untilEnded(pid)) {
      throw AttachedJvm.noAnswer(pid, failure);
    }
    notes.accept("process " + pid + " ended during the recording");
  }

  /** A second signal gives up on a JVM that does not answer. */
  private static void cutShort(CompletableFuture<String> signal, String name) {
    if (!signal.complete(name)) {
      System.exit(130);
    }
  }
}
