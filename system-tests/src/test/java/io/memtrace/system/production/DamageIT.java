package io.memtrace.system.production;

import static io.memtrace.system.production.Puppet.ROUND_BYTES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cut and corrupt files, and files past the reader's limits. */
class DamageIT {
  @TempDir Path folder;

  @Test
  void aCutChunkGivesWhatItStillHasAndTheOffsetOfTheCut() throws IOException {
    byte[] all = Story.bytes();
    byte[] last = Story.chunks().get(4);
    List<Chunks.Span> records = Chunks.records(last);
    int cut = all.length - last.length + records.get(records.size() / 2).from() + 3;

    Reported report = analyze(Arrays.copyOf(all, cut));
    assertThat(report.warnings()).contains("damaged");
    assertThat(report.messages())
        .contains("app.jfr", "offset " + cut)
        .doesNotContain("JFR dropped");
    assertThat(report.path("work").get("calls").asLong()).isBetween(400L, 600L);
  }

  @Test
  void aWholeFileAfterACutOneIsStillRead() throws IOException {
    List<byte[]> chunks = new ArrayList<>(Story.chunks());
    chunks.set(2, Arrays.copyOf(chunks.get(2), 3000));

    Reported report = analyze(Chunks.join(chunks));
    assertThat(report.warnings()).contains("damaged");
    Story.assertTrueTotals(report);
  }

  @Test
  void zeroedBytesCostOnlyTheEventsThatLayThere() throws IOException {
    byte[] all = Story.bytes();
    List<Chunks.Span> records = Chunks.records(Story.chunks().get(0));
    int from = records.get(200).from();
    Arrays.fill(all, from, records.get(210).from(), (byte) 0);

    Reported report = analyze(all);
    assertThat(report.messages())
        .contains("app.jfr", "corrupt at offset " + from, "10 events are missing", "damaged there");
    Story.assertTrueTotals(report);
  }

  @Test
  void aChangedSizeOrLabelIsNoticed() throws IOException {
    String size = new String(Chunks.varint(ROUND_BYTES), ISO_8859_1);
    List<byte[]> resized = new ArrayList<>(Story.chunks());
    // Only the events of one chunk: space 1, then the size.
    resized.set(4, Chunks.replace(resized.get(4), "\1" + size, "\1\u00f0\7"));
    List<byte[]> renamed = new ArrayList<>(Story.chunks());
    renamed.set(2, Chunks.replace(renamed.get(2), "work #", "worm #"));

    assertThat(analyze(Chunks.join(resized)).messages()).contains("damaged there");
    assertThat(analyze(Chunks.join(renamed)).warnings()).containsExactly("damaged");
  }

  @Test
  void aChangedLabelLosesToItsRepetitionsAndItsOwnChunkIsBlamed() throws IOException {
    List<byte[]> chunks = Story.chunks();
    for (int i = 0; i < chunks.size(); i++) {
      byte[] chunk = i == 0 ? Chunks.replace(chunks.get(i), "work #", "worm #") : chunks.get(i);
      Files.write(folder.resolve("chunk-" + i + ".jfr"), chunk);
    }

    Reported report = Cli.analyze(folder);

    assertThat(report.messages()).contains("chunk-0.jfr: a name differs").doesNotContain("chunk-1");
    Story.assertTrueTotals(report);
  }

  @Test
  void anyEventOfACheckpointMayGetTheTypeOfACall() throws IOException {
    List<byte[]> chunks = new ArrayList<>(Story.chunks());
    byte[] sound = chunks.get(4);
    List<Chunks.Span> records = Chunks.records(sound);
    Chunks.Span call = records.get(records.size() / 2);
    // The types with few events, which leaves out those of the calls.
    List<Chunks.Span> rare =
        records.stream().collect(groupingBy(Chunks.Span::type)).values().stream()
            .filter(ofType -> ofType.size() < 100)
            .flatMap(List::stream)
            .toList();
    List<String> warnings = new ArrayList<>();
    for (Chunks.Span event : rare) {
      chunks.set(4, sound.clone());
      System.arraycopy(sound, call.from() + 1, chunks.get(4), event.from() + 1, 2);

      Reported report = analyze(Chunks.join(chunks));
      assertThat(report.path("work").get("calls").asLong()).isGreaterThan(400);
      warnings.addAll(report.warnings());
    }
    assertThat(warnings).contains("damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"another type", "no type", "shifted fields"})
  void aChangedLastEventDoesNotPassForOneInFlight(String change) throws IOException {
    Path file = folder.resolve("last.jfr");
    try (Driver jvm = new Driver()) {
      jvm.obey("start r; busy 2 5000000; pause; calm; copy 77777; stop r %s", file);
    }
    byte[] chunk = Chunks.of(file).get(0);
    String size = new String(Chunks.varint(77777), ISO_8859_1);
    Chunks.Span copy =
        Chunks.records(chunk).stream()
            .filter(
                span ->
                    new String(chunk, span.from(), span.to() - span.from(), ISO_8859_1)
                        .endsWith("\1" + size))
            .findFirst()
            .orElseThrow();
    if (change.equals("shifted fields")) {
      // Its time ends after one byte, so its number is read from the field before.
      chunk[copy.from() + 3] &= 0x7f;
    } else {
      long type = change.equals("no type") ? 16_000 : typeId(file, "jdk.ThreadStart");
      chunk[copy.from() + 1] = (byte) (type | 0x80);
      chunk[copy.from() + 2] = (byte) (type >> 7);
    }

    assertThat(analyze(chunk).warnings()).contains("damaged");
  }

  private static long typeId(Path file, String name) throws IOException {
    try (RecordingFile recording = new RecordingFile(file)) {
      return recording.readEventTypes().stream()
          .filter(type -> type.getName().equals(name))
          .findFirst()
          .orElseThrow()
          .getId();
    }
  }

  @Test
  void anOldJdksFileInAFolderLeavesTheOthersExact() throws IOException {
    byte[] old = Story.chunks().get(0).clone();
    ByteBuffer.wrap(old).putShort(4, (short) 1).putShort(6, (short) 0);
    Files.write(folder.resolve("jdk9.jfr"), old);
    Files.write(folder.resolve("app.jfr"), Story.bytes());

    Story.assertExact(Cli.analyze(folder));
  }

  @Test
  void aCorruptEventWhoseBytesLookLikeARecordCostsNoOther() throws IOException {
    byte[] all = Story.bytes();
    List<Chunks.Span> records = Chunks.records(Story.chunks().get(0));
    int end = records.get(200).to();
    Arrays.fill(all, records.get(200).from(), end, (byte) 0);
    // It ends in what passes for a record of constants that covers the next two events.
    all[end - 2] = (byte) (2 + records.get(202).to() - end);
    all[end - 1] = 1;

    Reported report = analyze(all);
    assertThat(report.messages()).contains("1 event is missing");
    Story.assertTrueTotals(report);
  }

  @Test
  void anEventThatIsThereTwiceIsDamage() throws IOException {
    byte[] first = Story.chunks().get(0);
    Chunks.Span event = Chunks.records(first).get(200);
    byte[] doubled = Chunks.join(first, Arrays.copyOfRange(first, event.from(), event.to()));

    Reported report = analyze(Chunks.withLong(doubled, Chunks.SIZE_AT, doubled.length));
    assertThat(report.warnings()).containsExactly("damaged");
    assertThat(report.figure("work", "host", "allocations")).isEqualTo(100);
  }

  @Test
  void aCutGzipInAFolderIsReadAsFarAsItGoesWhateverItsName() throws IOException {
    byte[] packed = Chunks.gzip(Story.bytes());
    Files.write(folder.resolve("upload"), Arrays.copyOf(packed, packed.length - 4));

    Reported report = Cli.analyze(folder);
    assertThat(report.warnings()).containsExactly("damaged");
    assertThat(report.messages()).contains("upload", "cut or corrupt");
    Story.assertTrueTotals(report);
  }

  @Test
  void aChunkPastTheLimitIsRefusedByItsHeader() throws IOException {
    byte[] huge = Chunks.withLong(Story.chunks().get(0), Chunks.SIZE_AT, 1L << 40);

    assertThat(refusal(huge)).contains("app.jfr", "limit of 1 GiB", "offset 0");
  }

  @Test
  void aBombIsRefusedLongBeforeItsEnd() throws IOException {
    List<byte[]> members = new ArrayList<>(List.of(Chunks.gzip(Story.chunks().get(0))));
    members.addAll(Collections.nCopies(1000, Chunks.gzip(new byte[1 << 20])));

    assertThat(refusal(Chunks.gzip(Chunks.join(members)))).contains("app.jfr", "past the limit");
  }

  @Test
  void archivesNestedWithoutEndAreRefused() throws IOException {
    byte[] nested = Story.chunks().get(0);
    for (int i = 0; i < 5; i++) {
      nested = Chunks.gzip(nested);
    }
    assertThat(refusal(nested)).contains("nested too deeply");
  }

  @Test
  void metadataThatNestsWithoutEndOrClaimsAHugeStringIsRefused() throws IOException {
    // One string, then elements that each have that name, no attribute and one child.
    byte[] deep = ("\1\3\1x" + "\0\0\1".repeat(100_000)).getBytes(ISO_8859_1);
    byte[] hugeString = Chunks.join(new byte[] {1, 3}, Chunks.varint(Integer.MAX_VALUE));

    for (byte[] metadata : List.of(deep, hugeString)) {
      assertThat(refusal(chunkWith(metadata))).contains("app.jfr", "past a limit");
    }
  }

  /** A whole chunk that has nothing but a metadata record. */
  private static byte[] chunkWith(byte[] metadata) throws IOException {
    int size = 4 + 4 + metadata.length;
    byte[] paddedSize = {
      (byte) (size | 0x80), (byte) (size >> 7 | 0x80), (byte) (size >> 14 | 0x80), 0
    };
    ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(Story.bytes(), Chunks.HEADER));
    header.putLong(Chunks.SIZE_AT, Chunks.HEADER + (long) size).putLong(24, Chunks.HEADER);
    return Chunks.join(header.array(), paddedSize, new byte[4], metadata);
  }

  private Reported analyze(byte[] bytes) throws IOException {
    return Cli.analyze(Files.write(folder.resolve("app.jfr"), bytes));
  }

  private String refusal(byte[] bytes) throws IOException {
    return Cli.run("analyze", Files.write(folder.resolve("app.jfr"), bytes)).expect(3).err();
  }
}
