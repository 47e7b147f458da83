package io.memtrace.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memtrace.samples.exports.ExportService;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;

/**
 * Light recordings of a fleet. Four real JVMs run the sample service under the agent, one of them
 * with its leak. Each replica is one of their recordings with a ledger and a start of its own,
 * which is all that tells two processes apart, so it is read and analyzed like any other.
 */
final class Replicas {
  private static final int HEALTHY_JVMS = 3;
  private static final int LEAKING_EVERY = 100;
  private static final int SIZE_AT = 8;
  private static final int START_AT = 32;

  private record Original(String bytes, long ledger) {}

  private Replicas() {}

  /** A folder of so many distinct processes, of which one in a hundred leaks. It is made once. */
  static Path folder(Lab lab, int count) throws IOException, InterruptedException {
    Path folder = lab.file("replicas-" + count);
    if (!Files.exists(folder)) {
      Original leaking = record(lab, "leaking");
      List<Original> healthy = new ArrayList<>();
      for (int i = 0; i < HEALTHY_JVMS; i++) {
        healthy.add(record(lab, "healthy-" + i, "--fixed"));
      }
      Files.createDirectory(folder);
      for (int i = 0; i < count; i++) {
        Original original = i % LEAKING_EVERY == 13 ? leaking : healthy.get(i % HEALTHY_JVMS);
        Files.write(folder.resolve("pod-" + i + ".jfr"), replica(original, i));
      }
    }
    return folder;
  }

  private static Original record(Lab lab, String name, Object... arguments)
      throws IOException, InterruptedException {
    Path file = lab.file("replica-" + name + ".jfr");
    if (!Files.exists(file)) {
      List<String> flags = new ArrayList<>(Lab.TOUCHED_HEAP);
      flags.addAll(List.of(Lab.AGENT, Lab.recording("light", file)));
      lab.program(flags, ExportService.class, arguments).succeeded();
    }
    long ledger =
        RecordingFile.readAllEvents(file).stream()
            .filter(event -> event.getEventType().getName().equals("memtrace.Checkpoint"))
            .findFirst()
            .orElseThrow()
            .getLong("ledger");
    return new Original(Files.readString(file, ISO_8859_1), ledger);
  }

  private static byte[] replica(Original original, int index) {
    String renamed =
        original.bytes.replace(varint(original.ledger), varint(original.ledger ^ index));
    ByteBuffer bytes = ByteBuffer.wrap(renamed.getBytes(ISO_8859_1));
    for (int chunk = 0; chunk < bytes.limit(); chunk += (int) bytes.getLong(chunk + SIZE_AT)) {
      bytes.putLong(chunk + START_AT, bytes.getLong(chunk + START_AT) + index);
    }
    return bytes.array();
  }

  /** The low 49 bits, as JFR writes them at the start of a large number. */
  private static String varint(long number) {
    StringBuilder bytes = new StringBuilder();
    for (int shift = 0; shift < 49; shift += 7) {
      bytes.append((char) (0x80 | ((number >>> shift) & 0x7f)));
    }
    return bytes.toString();
  }
}
