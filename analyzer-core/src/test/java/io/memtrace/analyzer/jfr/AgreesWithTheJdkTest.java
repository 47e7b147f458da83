package io.memtrace.analyzer.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.input.Source;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreesWithTheJdkTest {
  /** Deep enough for the name of the package of the class of a frame's method. */
  private static final int DEPTH = 5;

  @Name("test.Extremes")
  @SuppressWarnings("UnusedVariable") // JFR reads the fields.
  static class Extremes extends Event {
    boolean flag = true;
    byte tiny = Byte.MIN_VALUE;
    char letter = '数';
    short small = -2;
    int medium = Integer.MIN_VALUE;
    long large;
    float single = -1.5f;
    double twice = Double.MIN_VALUE;
    String text;
    Class<?> type = String.class;
  }

  private final Set<String> typesSeen = new HashSet<>();

  @Test
  void everyValueOfAProfileRecordingIsTheSame(@TempDir Path folder) throws Exception {
    Path file = record(folder.resolve("profile.jfr"));
    List<Chunk> chunks = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file);
        RecordingFile expected = new RecordingFile(file)) {
      ChunkFinder.find(new Source("profile.jfr", channel), chunks, problems);
      ConstantPools pools = null;
      for (Chunk chunk : chunks) {
        Metadata metadata = new MetadataReader().read(chunk);
        ConstantPools earlier = pools;
        pools = new ConstantPools(chunk, metadata);
        Records records = new Records(chunk, metadata);
        while (records.next()) {
          if (records.typeId() > Records.CONSTANTS) {
            Struct event = pools.event(records.offset());
            Struct fallback =
                earlier == null
                    ? event
                    : Values.readStruct(records.fields(), event.type(), earlier, 0);
            compareEvent(event, fallback, chunk.header(), expected.readEvent());
          }
        }
        assertThat(records.damage()).isNull();
      }
      assertThat(expected.hasMoreEvents()).isFalse();
    }
    assertThat(problems).isEmpty();
    assertThat(chunks).hasSizeGreaterThan(1);
    assertThat(typesSeen)
        .contains("test.Extremes", "jdk.GCHeapSummary", "jdk.ThreadSleep")
        .hasSizeGreaterThan(40);
  }

  private static Path record(Path file) throws Exception {
    try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
      recording.start();
      List<String> texts = Arrays.asList(null, "", "short", "long enough for the pool", "größe 🚀");
      for (int bit = 0; bit < 2 * Long.SIZE; bit++) {
        Extremes event = new Extremes();
        event.large = bit < Long.SIZE ? 1L << bit : -1L >>> bit;
        event.text = texts.get(bit / 3 % texts.size());
        event.commit();
      }
      FlightRecorder.getFlightRecorder().takeSnapshot().close();
      System.gc();
      Thread.sleep(30);
      recording.stop();
      recording.dump(file);
    }
    return file;
  }

  /**
   * An event that began before a rotation has its constants in the chunk before: {@code fallback}.
   */
  private void compareEvent(Struct actual, Struct fallback, Header header, RecordedEvent expected) {
    String name = expected.getEventType().getName();
    typesSeen.add(name);
    assertThat(actual.type().name()).isEqualTo(name);
    // The JDK converts with the first chunk's clock, which drifts a little from the later ones.
    assertThat(Instant.ofEpochSecond(0, header.nanosAt(actual.number("startTime"))))
        .isBetween(expected.getStartTime().minusMillis(5), expected.getStartTime().plusMillis(5));
    for (ValueDescriptor descriptor : expected.getFields()) {
      String field = descriptor.getName();
      // The JDK's reader finds some of those constants, and not others.
      boolean earlier = actual.get(field) == null && expected.getValue(field) != null;
      Object value = (earlier ? fallback : actual).get(field);
      compare(value, expected.getValue(field), name + "." + field, DEPTH);
    }
  }

  private static void compare(Object actual, Object expected, String where, int depth) {
    if (expected instanceof RecordedObject object) {
      assertThat(actual).as(where).isInstanceOf(Struct.class);
      for (ValueDescriptor field : depth == 0 ? List.<ValueDescriptor>of() : object.getFields()) {
        String name = field.getName();
        compare(((Struct) actual).get(name), object.getValue(name), where + "." + name, depth - 1);
      }
    } else if (expected instanceof Object[] array) {
      List<?> list = (List<?>) actual;
      assertThat(list).as(where).hasSize(array.length);
      IntStream.range(0, array.length).forEach(i -> compare(list.get(i), array[i], where, depth));
    } else if (actual instanceof Struct wrapper && wrapper.type().fields().size() == 1) {
      // The JDK's reader unwraps a type of one field, such as a symbol.
      compare(wrapper.get(wrapper.type().fields().get(0).name()), expected, where, depth);
    } else if (!Objects.equals(actual, expected)) {
      assertThat(actual).as(where).isEqualTo(expected);
    }
  }
}
