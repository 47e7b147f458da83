package io.memtrace.analyzer.cli.console;

import io.memtrace.analyzer.event.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/** Shows on a terminal how far a long pass has come, and wipes the line when it is done. */
final class ProgressLine implements Progress {
  private static final long QUIET_NANOS = 700_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final String WIPE = "\r\u001b[K";

  private final PrintStream terminal;
  private final LongSupplier clock;
  private long nextDraw;
  private String pass = "";
  private long total;
  private long done;
  private boolean drawn;

  ProgressLine(PrintStream terminal, LongSupplier clock) {
    this.terminal = terminal;
    this.clock = clock;
    this.nextDraw = clock.getAsLong() + QUIET_NANOS;
  }

  @Override
  public synchronized void begin(String name, long amount) {
    pass = name;
    total = Math.max(1, amount);
    done = 0;
  }

  @Override
  public synchronized void advance(long amount) {
    done += amount;
    long now = clock.getAsLong();
    if (now - nextDraw >= 0) {
      nextDraw = now + REDRAW_NANOS;
      drawn = true;
      terminal.print(WIPE + pass + " " + Math.min(100, 100 * done / total) + "%");
      terminal.flush();
    }
  }

  @Override
  public synchronized void end() {
    if (drawn) {
      drawn = false;
      terminal.print(WIPE);
      terminal.flush();
    }
  }
}
