package io.memtrace.system.production;

import static io.memtrace.system.production.Puppet.ROUND_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.samples.service.Service;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a JVM leaves behind when it gets no chance to finish its recording. */
class KilledProcessIT {
  @TempDir static Path shared;
  private static Path repository;
  private static Path emptyFile;
  private static List<byte[]> chunks;

  @TempDir Path folder;

  @BeforeAll
  static void runOutOfMemory() throws IOException {
    repository = shared.resolve("repository");
    emptyFile = Files.createDirectory(shared.resolve("out")).resolve("app.jfr");
    try (Driver jvm =
        new Driver(
            "-Xmx64m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:FlightRecorderOptions:repository=" + repository,
            "-XX:StartFlightRecording:settings=none,filename=" + emptyFile)) {
      jvm.obey("hold old 7001; rotate; churn work 500; hold last 33; await Reading");
      jvm.child().say("exhaust");
      jvm.child().finish().expect(3);
    }
    chunks = new ArrayList<>();
    for (Path file : files(repository)) {
      chunks.add(Files.readAllBytes(file));
    }
  }

  @Test
  void theRepositoryOfAJvmThatRanOutOfMemoryIsReadToItsLastFlush() {
    assertAllSalvaged(Cli.analyze(repository));
    assertAllSalvaged(Cli.analyze(shared));
  }

  @Test
  void theEmptyFileSaysWhereToLook() {
    for (Path input : List.of(emptyFile, emptyFile.getParent())) {
      assertThat(Cli.run("analyze", input).expect(3).err())
          .contains("app.jfr: is empty", "-XX:FlightRecorderOptions:repository=", "java.io.tmpdir");
    }
  }

  @Test
  void eventsBeyondTheSizeInTheHeaderAreSalvagedUpToARaggedEnd() throws IOException {
    byte[] last = Chunks.withLong(chunks.get(chunks.size() - 1), Chunks.SIZE_AT, 500);
    byte[] halfARecord = {40, 1, 2, 3};

    assertAllSalvaged(Cli.analyze(repositoryEndingIn(Chunks.join(last, halfARecord))));
  }

  @Test
  void aChunkWithoutMetadataIsReadWithThatOfTheOneBefore() throws IOException {
    byte[] last = chunks.get(chunks.size() - 1);
    ByteArrayOutputStream unflushed = new ByteArrayOutputStream();
    ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(last, Chunks.HEADER));
    // The size, the offsets of constants and of metadata, and the duration, as before any flush.
    header.putLong(8, Chunks.HEADER).putLong(16, 0).putLong(24, 0).putLong(40, 0);
    unflushed.writeBytes(header.array());
    int flushed = (int) ByteBuffer.wrap(last).getLong(Chunks.SIZE_AT);
    Chunks.records(Arrays.copyOf(last, flushed)).stream()
        .filter(span -> span.type() > 1)
        .forEach(span -> unflushed.write(last, span.from(), span.to() - span.from()));

    assertAllSalvaged(Cli.analyze(repositoryEndingIn(unflushed.toByteArray())));
    assertThat(Cli.run("analyze", folder.resolve("last.jfr")).expect(3).err())
        .contains("last.jfr", "pass the whole repository folder");
  }

  @Test
  void theLastChunkAloneStillKnowsTheOldOwners() throws IOException {
    Path alone = Files.write(folder.resolve("alone.jfr"), chunks.get(chunks.size() - 1));

    assertAllSalvaged(Cli.analyze(alone));
  }

  @Test
  void theServiceKilledUnderLoadStillShowsItsLeak() {
    Jvm service =
        Jvm.of(Service.class)
            .flags("-XX:FlightRecorderOptions:maxchunksize=1m,repository=" + folder)
            .flags("-XX:StartFlightRecording:settings=" + Driver.settings("full"))
            .arguments("--requests", 100_000_000, "--rate", 10_000);
    try (Child child = service.start()) {
      Child.await("a third chunk", () -> files(folder).size() >= 3 && lastSize() > 100_000);
      child.kill();
    }

    Reported report = Cli.analyze(folder);
    assertThat(report.warnings()).contains("unfinished-chunk").doesNotContain("damaged");
    assertThat(report.messages()).doesNotContain("JFR dropped");
    assertThat(report.figure("request/encode/cache", "host", "live")).isEqualTo(64 << 16);
    assertThat(report.figure("request/retry", "host", "live"))
        .isPositive()
        .isEqualTo(4096 * report.figure("request/retry", "host", "allocations"));
    Sanity.assertNothingIsNegative(report.json());
  }

  @Test
  void theRecordingThatACrashingJvmWritesIsExact() {
    Reported report = Cli.analyze(crashAfter("hold\told\t7\nawait\tReading\nhold\tlast\t33"));

    assertThat(report.messages()).isEmpty();
    assertThat(report.figure("last", "host", "live")).isEqualTo(33);
  }

  @Test
  void aCrashWithNoReadableEventSaysThatItMayHaveComeTooSoon() {
    assertThat(Cli.run("analyze", crashAfter("pause")).expect(3).err())
        .contains("no memtrace events", "within a second of the library's first call");
  }

  private Path crashAfter(String orders) {
    Jvm crashing =
        Jvm.of(Puppet.class)
            .flags("-Xmx64m", "-XX:+CrashOnOutOfMemoryError", "-XX:-CreateCoredumpOnCrash")
            .flags("-XX:FlightRecorderOptions:repository=" + folder.resolve("repository"))
            .flags("-XX:StartFlightRecording:settings=" + Driver.settings("full"));
    try (Child child = Child.startIn(folder, crashing.command())) {
      child.say(orders + "\nexhaust");
      assertThat(child.finish().status()).isNotZero();
      return folder.resolve("hs_err_pid" + child.pid() + ".jfr");
    }
  }

  private long lastSize() {
    List<Path> files = files(folder);
    return files.get(files.size() - 1).toFile().length();
  }

  private Path repositoryEndingIn(byte[] last) throws IOException {
    Files.write(folder.resolve("earlier.jfr"), Chunks.join(chunks.subList(0, chunks.size() - 1)));
    Files.write(folder.resolve("last.jfr"), last);
    return folder;
  }

  private static void assertAllSalvaged(Reported report) {
    assertThat(report.warnings()).as(report.messages()).containsExactly("unfinished-chunk");
    assertThat(report.exact()).isFalse();
    assertThat(report.figure("host", "live")).isEqualTo(7001 + 33);
    assertThat(report.figure("old", "host", "live")).isEqualTo(7001);
    assertThat(report.figure("work", "host", "allocated")).isEqualTo(500 * ROUND_BYTES);
  }

  /** In the order of writing: a chunk's file is named after its time. */
  private static List<Path> files(Path under) {
    try (Stream<Path> all = Files.walk(under)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
