package io.memtrace.system.production;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same recording, packed, split, repeated and scrubbed. */
class InputFormsIT {
  @TempDir Path folder;

  @Test
  void gzipIsToldByItsBytesAndMayHaveManyMembers() throws IOException {
    List<byte[]> members = new ArrayList<>();
    for (byte[] chunk : Story.chunks()) {
      members.add(Chunks.gzip(chunk));
    }
    Story.assertExact(Cli.analyze(save("one.jfr", Chunks.gzip(Story.bytes()))));
    Story.assertExact(Cli.analyze(save("many.txt", Chunks.join(members))));
  }

  @Test
  void aZipMayHoldChunksInAnyOrderBesideOtherThings() throws IOException {
    Path archive = folder.resolve("support bundle");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("notes.txt"));
      zip.write("hello".getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("__MACOSX/._0.jfr"));
      zip.write(new byte[] {0, 5, 22, 7});
      for (int i = 4; i >= 0; i--) {
        zip.putNextEntry(new ZipEntry("repository/" + i + ".jfr"));
        zip.write(i % 2 == 0 ? Story.chunks().get(i) : Chunks.gzip(Story.chunks().get(i)));
      }
    }
    Story.assertExact(Cli.analyze(archive));
  }

  @Test
  void aZipThatWasWrittenToAPipeIsReadByItsDirectory() throws IOException {
    byte[] zip = storedZip();
    // Such a writer flags that the checksum and the sizes come later, and leaves them zero.
    zip[6] |= 8;
    Arrays.fill(zip, 14, 26, (byte) 0);

    Story.assertExact(Cli.analyze(save("streamed.zip", zip)));
    assertThat(Cli.piped(zip, "analyze", "-").expect(3).err())
        .contains("Unpack it first")
        .doesNotContain("corrupt");
  }

  @Test
  void aZipWithAWrongChecksumOrNoDirectoryIsStillRead() throws IOException {
    byte[] zip = storedZip();
    Story.assertExact(Cli.analyze(save("cut.zip", Arrays.copyOf(zip, zip.length - 30))));

    int directory = new String(zip, ISO_8859_1).lastIndexOf("PK\1\2");
    zip[directory + 16] ^= 1;
    Reported report = Cli.analyze(save("changed.zip", zip));
    assertThat(report.warnings()).containsExactly("damaged");
    assertThat(report.messages()).contains("changed.zip", "checksum of app.jfr");
    Story.assertTrueTotals(report);
  }

  @Test
  void anEmptyNameIsNotTheCurrentFolder() {
    assertThat(Cli.run("analyze", "").expect(2).err()).contains("name is empty");
  }

  @Test
  void aRealPipeMayDeliverGzipMembersSlowly() throws IOException {
    try (Child child = Child.start(Cli.command("analyze", "-", "--format", "json"), Map.of())) {
      OutputStream pipe = child.process().getOutputStream();
      for (byte[] chunk : Story.chunks()) {
        pipe.write(Chunks.gzip(chunk));
        pipe.flush();
      }
      Story.assertExact(Reported.parse(child.finish().expect(0).out()).get(0));
    }
  }

  @Test
  void overlappingAndRepeatedDumpsCountOnce() throws IOException {
    Path early = save("early.jfr", Chunks.join(Story.chunks().subList(0, 3)));
    Path late = save("late.jfr", Chunks.join(Story.chunks().subList(2, 5)));
    Path cutCopy = save("cut.jfr", Arrays.copyOf(Story.bytes(), 5000));

    Story.assertExact(Cli.analyze(late, early, late, cutCopy));
    Story.assertExact(Cli.analyze(save("twice.jfr", Chunks.join(Story.bytes(), Story.bytes()))));
  }

  @Test
  void thePiecesFromJfrDisassembleAreReadFromTheirFolder() throws IOException {
    Path pieces = Files.createDirectories(folder.resolve("deep/down"));
    Path file = save("all.jfr", Story.bytes());
    Child.run(Jvm.tool("jfr", "disassemble", "--max-chunks", 1, "--output", pieces, file))
        .expect(0);

    assertThat(pieces.toFile().list()).hasSize(5);
    Story.assertExact(Cli.analyze(pieces.getParent()));
  }

  @Test
  void aMissingChunkIsReportedAndTheTotalsRecover() throws IOException {
    List<byte[]> chunks = new ArrayList<>(Story.chunks());
    chunks.remove(2);

    Reported report = Cli.analyze(save("gap.jfr", Chunks.join(chunks)));
    assertThat(report.warnings()).containsExactly("events-missing");
    assertThat(report.messages()).contains("No chunk covers", "right again from");
    Story.assertTrueTotals(report);
  }

  @Test
  void scrubbingEventsThatHoldNoFigureLeavesItExact() throws IOException {
    Story.assertExact(Cli.analyze(without("Reading")));
  }

  /** There is one copy only, which must not pass for an event in flight. */
  @ParameterizedTest
  @ValueSource(strings = {"Allocation", "Free", "ScopeEnd", "Copy"})
  void scrubbingPerCallEventsIsReportedAndTheTotalsRecover(String event) throws IOException {
    Reported report = Cli.analyze(without(event));

    assertThat(report.warnings()).containsOnly("events-missing");
    Story.assertTrueTotals(report);
    Sanity.assertNothingIsNegative(report.json());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Checkpoint", "Balance", "Name"})
  void scrubbingTheLedgersEventsIsReported(String event) throws IOException {
    Reported report = Cli.analyze(without(event));

    assertThat(report.warnings()).containsOnly("events-missing");
    assertThat(report.json().get("spaces").findValue("live").asLong()).isEqualTo(Story.LIVE);
  }

  @ParameterizedTest
  @CsvSource({"28b52ffd, zstd -d", "fd377a585a00, xz -d", "425a68, bzip2 -d", "04224d18, lz4 -d"})
  void otherCompressionsAreNamedWithTheirCommand(String magic, String command) throws IOException {
    Path file = save("app.jfr", HexFormat.of().parseHex(magic + "00112233"));

    assertThat(Cli.run("analyze", file).expect(3).err()).contains("app.jfr", command);
  }

  /** Before JDK 19 there is no jfr scrub. An event type with an unknown name is as good as gone. */
  private Path without(String event) throws IOException {
    String type = "memtrace." + event;
    if (Runtime.version().feature() < 19) {
      String stored = (char) type.length() + type;
      return save("scrubbed.jfr", Chunks.replace(Story.bytes(), stored, stored.replace('.', '_')));
    }
    Path scrubbed = folder.resolve("scrubbed.jfr");
    Path file = save("all.jfr", Story.bytes());
    Child.run(Jvm.tool("jfr", "scrub", "--exclude-events", type, file, scrubbed)).expect(0);
    return scrubbed;
  }

  private static byte[] storedZip() throws IOException {
    byte[] recording = Story.bytes();
    CRC32 checksum = new CRC32();
    checksum.update(recording);
    ZipEntry entry = new ZipEntry("app.jfr");
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(recording.length);
    entry.setCrc(checksum.getValue());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(entry);
      zip.write(recording);
    }
    return bytes.toByteArray();
  }

  private Path save(String name, byte[] bytes) throws IOException {
    return Files.write(folder.resolve(name), bytes);
  }
}
