package io.memtrace.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A folder with five real JVMs' recordings, stored in every way, and some files of no use. */
final class Recordings {
  static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();

  /** What each JVM keeps in each round. The first is the outlier, and its chunks are scattered. */
  static final List<Integer> MEBIBYTES = List.of(41, 2, 3, 4, 5);

  private Recordings() {}

  static Path makeIn(Path scratch) throws IOException, InterruptedException {
    List<List<Path>> chunks = record(scratch);
    Path fleet = Files.createDirectory(scratch.resolve("fleet"));
    for (int i = 0; i < DyingService.ROUNDS; i++) {
      Path hour = Files.createDirectory(fleet.resolve("hour-" + i));
      Files.copy(chunks.get(0).get(i), hour.resolve("part-" + (9 - i) + ".jfr"));
    }
    try (OutputStream out = Files.newOutputStream(fleet.resolve("pod <1> 10:30.jfr"))) {
      join(chunks.get(1), out);
    }
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(fleet.resolve("2.jfr.gz")))) {
      join(chunks.get(2), out);
    }
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(fleet.resolve("a.zip")))) {
      for (int i : List.of(3, 4)) {
        zip.putNextEntry(new ZipEntry(i + ".jfr"));
        join(chunks.get(i), zip);
      }
    }
    Files.copy(fleet.resolve("2.jfr.gz"), fleet.resolve("copy-of-2.jfr.gz"));
    Files.writeString(fleet.resolve("notes.txt"), "no recording");
    Files.createFile(fleet.resolve("empty.jfr"));
    return fleet;
  }

  /** What the other engine writes. */
  static String byFleetCommand(Path fleet, String format) throws IOException, InterruptedException {
    Path summary = fleet.resolveSibling("expected." + format);
    Path log = fleet.resolveSibling(format + ".log");
    String jar = ROOT.resolve("analyzer-cli/target/memtrace.jar").toString();
    await(
        java(
            log, "-jar", jar, "fleet", "" + fleet, "--all", "--format", format, "-o", "" + summary),
        log);
    return Files.readString(summary);
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The outlier starts last and ends first, so that no delay lets its age explain its size. */
  private static List<List<Path>> record(Path scratch) throws IOException, InterruptedException {
    Process[] jvms = new Process[MEBIBYTES.size()];
    for (int i = 1; i < jvms.length; i++) {
      jvms[i] = service(i, scratch);
    }
    for (int i = 1; i < jvms.length; i++) {
      jvms[i].inputReader().readLine();
    }
    jvms[0] = service(0, scratch);
    List<List<Path>> chunks = new ArrayList<>();
    for (int i = 0; i < jvms.length; i++) {
      jvms[i].getOutputStream().close();
      await(jvms[i], scratch.resolve(i + ".log"));
      chunks.add(filesIn(scratch.resolve("repository-" + i)).subList(0, DyingService.ROUNDS));
    }
    return chunks;
  }

  private static Process service(int index, Path scratch) throws IOException {
    return java(
        scratch.resolve(index + ".log"),
        "-javaagent:" + ROOT.resolve("agent/target/memtrace-agent.jar") + "=native=off",
        "-Xlog:jfr+startup=off",
        "-XX:FlightRecorderOptions:repository=" + scratch.resolve("repository-" + index),
        "-XX:StartFlightRecording:settings=" + ROOT.resolve("settings/light.jfc"),
        "-cp",
        ROOT.resolve("spark/target/test-classes").toString(),
        DyingService.class.getName(),
        MEBIBYTES.get(index).toString());
  }

  private static void join(List<Path> chunks, OutputStream out) throws IOException {
    for (Path chunk : chunks) {
      Files.copy(chunk, out);
    }
  }

  private static Process java(Path log, String... arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(log.toFile()).start();
  }

  private static void await(Process jvm, Path log) throws IOException, InterruptedException {
    if (!jvm.waitFor(3, TimeUnit.MINUTES)) {
      jvm.destroyForcibly();
    }
    assertThat(jvm.waitFor()).as(Files.readString(log)).isZero();
  }
}
