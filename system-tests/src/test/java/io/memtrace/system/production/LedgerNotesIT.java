package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the ledger says of itself, in recordings that are written here: losses and limits. */
class LedgerNotesIT {
  @TempDir Path folder;

  @Name("memtrace.Checkpoint")
  static final class Checkpoint extends Event {
    long number;
    int formatVersion = 1;
    long ledger = 99;
    boolean full = true;
    boolean whole = true;
    boolean closing;
    long lostReports;
  }

  @Name("memtrace.Name")
  static final class Label extends Event {
    int path;
    int space;
    String text;
    String limit;
  }

  @Name("memtrace.Allocation")
  static final class Allocated extends Event {
    long number;
    int path;
    int space = 1;
    long bytes = 10;
  }

  @Test
  void lostReportsAreCountedAndTheirHoleIsNotBlamedOnJfr() {
    Reported report = Cli.analyze(record(3, ""));

    assertThat(report.exact()).isFalse();
    assertThat(report.warnings()).contains("reports-lost");
    assertThat(report.messages()).contains("3 reports").doesNotContain("JFR dropped", "damaged");
  }

  @Test
  void everyLimitOfAnOtherIsSeenByCheck() {
    Path file = record(0, "siblings,pairs");

    assertThat(Cli.run("check", file, "--path", "step", "--max", "allocated=10").expect(4).out())
        .contains("may have been counted for (other)");
  }

  private Path record(long lostReports, String limits) {
    Path file = folder.resolve("notes.jfr");
    Jvm.withoutLibrary(Writer.class).arguments(file, lostReports, limits).run().expect(0);
    return file;
  }

  /** Takes the file, the count of lost reports, and the limits of the (other) at the top. */
  public static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException {
      long lost = Long.parseLong(arguments[1]);
      try (Recording recording = new Recording()) {
        recording.start();
        checkpoint(1, 0);
        name(0, "host", null);
        name(1, "step", null);
        name(2, "(other)", null);

        for (String limit : arguments[2].split(",", -1)) {
          name(2, "(other)", limit.isEmpty() ? null : limit);
        }
        allocate(2, 1);
        allocate(3 + lost, 2);
        checkpoint(4 + lost, lost);
        recording.dump(Path.of(arguments[0]));
      }
    }

    private static void checkpoint(long number, long lostReports) {
      Checkpoint event = new Checkpoint();
      event.number = number;
      event.closing = number > 1;
      event.lostReports = lostReports;
      event.commit();
    }

    private static void name(int path, String label, String limit) {
      Label event = new Label();
      event.path = path;

      event.space = path == 0 ? 1 : 0;
      event.text = label + " #1";
      event.limit = limit;
      event.commit();
    }

    private static void allocate(long number, int path) {
      Allocated event = new Allocated();
      event.number = number;
      event.path = path;
      event.commit();
    }
  }
}
