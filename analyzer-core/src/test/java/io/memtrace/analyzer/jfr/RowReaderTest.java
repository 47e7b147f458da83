package io.memtrace.analyzer.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.IntArrayList;
import io.memtrace.analyzer.input.Source;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Events of every length lie across many pages, so both the quick way and the slow way run. */
class RowReaderTest {
  private static final int EVENTS = 40_000;
  private static final List<String> ALL_INTEGERS =
      List.of("startTime", "duration", "eventThread", "stackTrace", "index", "value");
  private static final List<String> TEXTS =
      Arrays.asList(null, "", "a", "long enough for the pool", "größe", "数 🚀");

  private static final long[] values = new long[EVENTS];
  private static Chunk chunk;
  private static Metadata metadata;
  private static Type type;

  @Name("test.Row")
  @StackTrace(false)
  @SuppressWarnings("UnusedVariable") // JFR reads the fields.
  static class Row extends Event {
    long index;
    long value;
    String text;
  }

  @BeforeAll
  static void record(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("rows.jfr");
    Random random = new Random(1);
    try (Recording recording = new Recording()) {
      recording.start();
      for (int i = 0; i < EVENTS; i++) {
        values[i] = random.nextLong() >>> random.nextInt(Long.SIZE);
        Row row = new Row();
        row.index = i;
        row.value = values[i];
        // One text is too long for any JDK's pool. After it, JFR writes each size in four bytes.
        row.text =
            i == EVENTS * 3 / 4 ? "x".repeat(200_000) : TEXTS.get(random.nextInt(TEXTS.size()));
        row.commit();
      }
      recording.stop();
      recording.dump(file);
    }
    List<Chunk> chunks = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file)) {
      ChunkFinder.find(new Source("rows.jfr", channel), chunks, new ArrayList<>());
    }
    chunk = chunks.get(0);
    metadata = new MetadataReader().read(chunk);
    type = metadata.types().stream().filter(t -> t.name().equals("test.Row")).findAny().get();
  }

  @Test
  void fieldsInTheirDeclaredOrderReadAsWritten() {
    assertThat(new Projection(type, ALL_INTEGERS, (byte) 0).usual).isTrue();
    assertReadsAsWritten(ALL_INTEGERS, offsets());
  }

  @Test
  void fieldsInAnotherOrderReadAsWritten() {
    assertReadsAsWritten(List.of("value", "absent", "index"), offsets());
  }

  @Test
  void eventsReadAsWrittenWhenTakenFromAllOverTheChunk() {
    int[] inOrder = offsets();
    assertReadsAsWritten(
        ALL_INTEGERS, IntStream.range(0, EVENTS).map(i -> inOrder[i * 7919 % EVENTS]).toArray());
  }

  @Test
  void passingOverEventsLosesNone() {
    Projections projections = projections(ALL_INTEGERS);
    Records records = new Records(chunk, metadata);
    int quickly = records.passOver(projections);
    int slowly = 0;
    while (records.next()) {
      slowly += records.typeId() == type.id() ? 1 : 0;
      quickly += records.passOver(projections);
    }
    assertThat(quickly + slowly).isEqualTo(EVENTS);
    assertThat(quickly).isGreaterThan(EVENTS / 2).isLessThan(EVENTS);
    assertThat(records.damage()).isNull();
  }

  private static void assertReadsAsWritten(List<String> wanted, int[] offsets) {
    Rows rows = new Rows(offsets.length);
    new RowReader(chunk, projections(wanted)).read(offsets, 0, offsets.length, rows);
    long[] read = new long[EVENTS];
    for (int row = 0; row < rows.size(); row++) {
      int index = (int) rows.fields()[rows.start(row) + wanted.indexOf("index")];
      read[index] = rows.fields()[rows.start(row) + wanted.indexOf("value")];
    }
    assertThat(rows.size()).isEqualTo(EVENTS);
    assertThat(read).isEqualTo(values);
  }

  private static Projections projections(List<String> wanted) {
    Projections projections = new Projections();
    projections.add(new Projection(type, wanted, (byte) 0));
    return projections;
  }

  private static int[] offsets() {
    IntArrayList offsets = new IntArrayList();
    Records records = new Records(chunk, metadata);
    while (records.next()) {
      if (records.typeId() == type.id()) {
        offsets.add(records.offset());
      }
    }
    return offsets.toArray();
  }
}
