package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings as a later release of the library might write them. */
class LaterLibraryIT {
  @TempDir Path folder;

  @Name("memtrace.Checkpoint")
  static final class Checkpoint extends Event {
    String remark = "a field from the future";
    long number;
    int formatVersion;
    long ledger;
    boolean full = true;
    boolean whole = true;
    boolean closing;
  }

  @Name("memtrace.Name")
  static final class Label extends Event {
    double weight = 0.5;
    int path;
    int space;
    String text;
  }

  /** With new fields, and the known ones in another order. */
  @Name("memtrace.Allocation")
  static final class Allocated extends Event {
    long bytes = 4242;
    String allocator = "ünknown";
    Class<?> caller = String.class;
    float share = 0.25f;
    int space = 1;
    int path = 1;
    long number = 2;
  }

  @Name("memtrace.Prophecy")
  static final class Prophecy extends Event {
    long bytes = 1;
  }

  @Name("memtrace.Omen")
  static final class Omen extends Event {
    long number = 3;
  }

  /** So a new kind of event must have no number, or come with a new format version. */
  @Test
  void anUnknownEventThatTookANumberCountsAsMissing() {
    Path file = folder.resolve("omen.jfr");
    Jvm.withoutLibrary(Writer.class).arguments(file, 1, 0, "omen").run().expect(0);

    Reported report = Cli.analyze(file);

    assertThat(report.warnings()).containsExactly("events-missing");
    assertThat(report.figure("load", "host", "allocated")).isEqualTo(2 * 4242);
  }

  @Test
  void unknownFieldsAndEventTypesAreSkipped() throws IOException {
    Reported report = Cli.analyze(record(1, 0));

    assertThat(report.messages()).isEmpty();
    assertThat(report.figure("load", "host", "live")).isEqualTo(4242);
  }

  @Test
  void aNewerFormatIsRefusedByItsNumber() throws IOException {
    assertThat(Cli.run("analyze", record(3, 0)).expect(3).err())
        .contains("later.jfr", "format version 3", "Upgrade");
  }

  @Test
  void aNewerCopyOfTheLibraryBesideAKnownOneIsRefused() throws IOException {
    assertThat(Cli.run("analyze", record(1, 2)).expect(3).err()).contains("format version 3");
  }

  @Test
  void aLoneCheckpointOfAnotherLedgerAndVersionIsDamage() throws IOException {
    Reported report = Cli.analyze(record(1, 1));

    assertThat(report.warnings()).containsExactly("damaged");
    assertThat(report.figure("host", "allocated")).isEqualTo(4242);
  }

  @ParameterizedTest
  @CsvSource({"0, 9, JDK 8", "1, 0, JDK 8 or 9", "3, 0, upgrade"})
  void anotherJfrFormatIsRefusedByItsNumber(short major, short minor, String advice)
      throws IOException {
    byte[] chunk = Story.chunks().get(0).clone();
    ByteBuffer.wrap(chunk).putShort(4, major).putShort(6, minor);

    assertThat(Cli.piped(chunk, "analyze", "-").expect(3).err())
        .contains(major + "." + minor, advice);
  }

  private Path record(int formatVersion, int newerCheckpoints) throws IOException {
    Path file = folder.resolve("later.jfr");
    Jvm.withoutLibrary(Writer.class)
        .arguments(file, formatVersion, newerCheckpoints)
        .run()
        .expect(0);
    return file;
  }

  public static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException {
      try (Recording recording = new Recording()) {
        recording.start();
        checkpoint(99, 1, Integer.parseInt(arguments[1]));
        name(1, 0, "load #1");
        name(0, 1, "host #2");
        new Prophecy().commit();
        new Allocated().commit();
        long next = 3;
        if (arguments.length > 3) {
          new Omen().commit();
          Allocated second = new Allocated();
          second.number = 4;
          second.commit();
          next = 5;
        }
        checkpoint(99, next, Integer.parseInt(arguments[1]));
        for (int i = 1; i <= Integer.parseInt(arguments[2]); i++) {
          checkpoint(7, (1L << 48) + i, 3);
        }
        recording.dump(Path.of(arguments[0]));
      }
    }

    private static void checkpoint(long ledger, long number, int formatVersion) {
      Checkpoint event = new Checkpoint();
      event.number = number;
      event.ledger = ledger;
      event.formatVersion = formatVersion;
      event.closing = number > 1;
      event.commit();
    }

    private static void name(int path, int space, String text) {
      Label event = new Label();
      event.path = path;
      event.space = space;
      event.text = text;
      event.commit();
    }
  }
}
