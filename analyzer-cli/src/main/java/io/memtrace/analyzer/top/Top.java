package io.memtrace.analyzer.top;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.attach.AgentReader;
import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.process.Signals;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.words.Units;
import java.io.IOError;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Watches one process. Readings come from a thread of their own, so a JVM that does not answer
 * never holds up a key or the terminal's repair.
 */
public final class Top {
  /** Why the watch is over. */
  public enum End {
    QUIT,
    PROCESS_ENDED,
    NO_TERMINAL
  }

  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration OVERDUE = Duration.ofSeconds(3);

  private final long pid;
  private final AgentReader reader;
  private final History history = new History();

  /** Each is a {@link Key}, a {@link Board}, an {@link End}, or what was thrown. */
  private final Queue<Object> events = new ConcurrentLinkedQueue<>();

  private volatile Board board;
  private volatile boolean paused;

  /** Takes the first reading. */
  public Top(long pid) {
    this.pid = pid;
    reader = new AgentReader(pid);
    board = read().orElseThrow(() -> new DataException("process " + pid + " has ended"));
  }

  /** Writes the latest reading. */
  public void writeText(Style style, OutputStream out) throws IOException {
    Page page = new Page(style);
    new BoardText(board, style.width()).print(page);
    page.writeTo(out);
  }

  public void writeJson(OutputStream out) throws IOException {
    BoardJson.write(board, out);
  }

  /** Takes another reading after the usual time. Returns false if the process has ended. */
  public boolean advance() throws InterruptedException {
    Thread.sleep(PERIOD.toMillis());
    Optional<Board> next = paused ? Optional.of(board) : read();
    board = next.orElse(board);
    return next.isPresent();
  }

  /** Shows the process on the terminal, which is as before when this returns or throws. */
  public End watch(boolean colour) {
    try (Signals quits = new Signals(Signals.ENDING, name -> events.add(Key.QUIT));
        Signals repaints = new Signals(List.of("WINCH", "CONT"), name -> events.add(Key.REPAINT));
        FullScreen screen = FullScreen.open().orElse(null)) {
      if (screen == null) {
        return End.NO_TERMINAL;
      }
      Thread readings = new Thread(this::readOn, "readings");
      readings.setDaemon(true);
      readings.start();
      return show(screen, colour);
    } catch (IOException | IOError hungUp) {
      return End.QUIT;
    }
  }

  private End show(FullScreen screen, boolean colour) throws IOException {
    View view = new View(board);
    String failure = "";
    for (Object event = Key.REPAINT; event != Key.QUIT; event = nextEvent(screen)) {
      if (event instanceof Key key) {
        view.press(key);
        paused = view.paused;
      } else if (event instanceof Board next) {
        view.show(next);
        failure = "";
      } else if (event instanceof End end) {
        return end;
      } else if (event instanceof DataException mayPass) {
        failure = "These figures are old: " + mayPass.getMessage();
      } else if (event instanceof Throwable fault) {
        throw new IllegalStateException(fault);
      }
      screen.draw(view, failure.isEmpty() ? lateness(view) : failure, colour, event == Key.REPAINT);
    }
    return End.QUIT;
  }

  private static String lateness(View view) {
    Duration age = Duration.between(view.board.reading().time(), Instant.now());
    return age.compareTo(OVERDUE) < 0
        ? ""
        : "Waiting for the JVM. These figures are " + Units.duration(age.toNanos()) + " old.";
  }

  /** Null if nothing happens for a period. */
  private @Nullable Object nextEvent(FullScreen screen) throws IOException {
    long end = System.nanoTime() + PERIOD.toNanos();
    Object event = null;
    while (event == null && System.nanoTime() - end < 0) {
      event = events.isEmpty() ? screen.pollKey() : events.poll();
    }
    return event;
  }

  private void readOn() {
    for (boolean running = true; running; ) {
      try {
        running = advance();
        events.add(running ? board : End.PROCESS_ENDED);
      } catch (InterruptedException | RuntimeException | Error failure) {
        events.add(failure);
        running = failure instanceof DataException;
      }
    }
  }

  private Optional<Board> read() {
    return reader
        .read()
        .map(
            status ->
                new Reading(
                    pid, Instant.now(), status, ProcFiles.bytes(pid, "VmRSS"), reader.limit()))
        .map(history::add);
  }
}
