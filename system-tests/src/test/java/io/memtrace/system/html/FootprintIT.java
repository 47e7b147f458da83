package io.memtrace.system.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.internal.probe.DeviceProbe;
import io.memtrace.internal.probe.HostProbe;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** "Where the rest is", for a program that sets what its own probes read. */
class FootprintIT {
  private static final long MIB = 1 << 20;

  @TempDir static Path folder;
  private static Path recording;
  private static JsonNode footprint;

  /** The JDK writes this only inside a container. */
  @Name("jdk.ContainerConfiguration")
  static final class Container extends Event {
    long memoryLimit = 4000 * MIB;
  }

  public static final class Program implements HostProbe, DeviceProbe {
    private static volatile long resident = 100 * MIB;
    private static volatile long device = 300 * MIB;

    public static void main(String[] arguments) {
      Allocation host = Memtrace.allocated(Space.HOST, 600 * MIB);
      Memtrace.allocated(Space.PINNED, 50 * MIB);
      Memtrace.allocated(Space.named("pool"), 500 * MIB);
      System.gc();
      resident = 1000 * MIB;
      readNow();
      resident = 200 * MIB;
      // A periodic reading may have been taken just before, and not be written yet.
      readNow();
      host.release();
      Memtrace.allocated(Space.HOST, 900 * MIB);

      Allocation onDevice;
      try (Scope load = Memtrace.scope("load")) {
        onDevice = Memtrace.allocated(Space.device(1), 2000 * MIB);
        device = 2300 * MIB;
      }
      try (Scope unload = Memtrace.scope("unload")) {
        onDevice.release();
        device = 310 * MIB;
      }
      Memtrace.allocated(Space.device(1), 7 * MIB);
      new Container().commit();
    }

    /** Another recording starts a chunk, and each chunk starts with a reading. */
    private static void readNow() {
      try (Recording other = new Recording()) {
        other.start();
      }
    }

    @Override
    public long peakResident() {
      return 1200 * MIB;
    }

    @Override
    public long resident() {
      return resident;
    }

    @Override
    public Usage read() {
      return new Usage(1, device);
    }
  }

  @BeforeAll
  static void record() throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(HostProbe.class.getName()), Program.class.getName());
    Files.writeString(services.resolve(DeviceProbe.class.getName()), Program.class.getName());
    recording = folder.resolve("footprint.jfr");
    Jvm.of(Program.class)
        .classPath(folder)
        .flags("-Xms64m", "-Xmx64m", "-XX:+UseG1GC", "-XX:NativeMemoryTracking=summary")
        .recording(
            recording,
            Jvm.settings("full"),
            "+jdk.NativeMemoryUsage#period=everyChunk",
            "+jdk.NativeMemoryUsageTotal#period=everyChunk")
        .run()
        .expect(0);
    footprint = Cli.analyze(recording).json().get("footprint");
  }

  @Test
  void theHighestResidentSizeIsSetBesideWhatWasTrackedThenAndNotAtThePeak() {
    JsonNode highest = footprint.at("/resident/highest");
    Map<String, Long> parts = parts(highest);

    assertThat(highest.get("measured").asLong()).isEqualTo(1000 * MIB);
    assertThat(parts)
        .containsEntry("tracked host", 600 * MIB)
        .containsEntry("tracked pinned", 50 * MIB)
        .containsEntry("other_space pool", 500 * MIB)
        .containsEntry("heap_committed", 64 * MIB);
    assertThat(highest.get("untracked").asLong()).isEqualTo(350 * MIB);
    assertThat(highest.get("unaccounted").asLong())
        .isEqualTo(286 * MIB - parts.getOrDefault("nmt_jvm", 0L));
  }

  @Test
  void nativeMemoryTrackingIsThereOnTheJdksThatRecordIt() {
    Map<String, Long> parts = parts(footprint.at("/resident/highest"));

    if (Runtime.version().feature() >= 20) {
      assertThat(parts.get("nmt_jvm")).isBetween(10 * MIB, 250 * MIB);
      assertThat(parts.get("nmt_reserved")).isGreaterThan(parts.get("nmt_jvm") + 64 * MIB);
    } else {
      assertThat(parts).doesNotContainKeys("nmt_jvm", "nmt_reserved", "nmt_other");
    }
  }

  @Test
  void trackedBytesThatAreNotResidentAreSaidToBeSo() {
    assertThat(footprint.at("/resident/last/untracked").asLong()).isEqualTo(-750 * MIB);
    assertThat(Cli.run("analyze", recording).out().replaceAll("\\s+", " "))
        .containsSubsequence(
            "Where the rest is",
            "Resident size 1000 MiB 200 MiB",
            "tracked in host 600 MiB 900 MiB",
            "not tracked, at least 350 MiB 0 B",
            "not resident, at least",
            "(tracked in pool) 500 MiB 500 MiB",
            "need not be resident");
  }

  @Test
  void aHeapThatIsLargerThanWhatIsLeftIsNotSubtracted() {
    Path large = folder.resolve("large-heap.jfr");
    Jvm.of(Program.class)
        .classPath(folder)
        .flags("-Xms512m", "-Xmx512m", "-XX:+UseG1GC")
        .recording(large, Jvm.settings("full"))
        .run()
        .expect(0);

    assertThat(Cli.run("analyze", large, "--space", "host").out().replaceAll("\\s+", " "))
        .containsSubsequence(
            "not tracked, at least 350 MiB 0 B not resident, at least 750 MiB",
            "(Java heap, committed)",
            "512 MiB",
            "how much is not accounted for is unknown")
        .doesNotContain("not accounted for, at least");
  }

  @Test
  void aDeviceIsComparedAtTheMomentItWasRead() {
    JsonNode device = footprint.at("/devices/device:1");

    assertThat(device.at("/highest/measured").asLong()).isEqualTo(2300 * MIB);
    assertThat(device.at("/highest/unaccounted").asLong()).isEqualTo(300 * MIB);
    assertThat(parts(device.get("last"))).isEqualTo(Map.of("tracked device:1", 0L));
    assertThat(device.at("/last/unaccounted").asLong()).isEqualTo(310 * MIB);
  }

  @Test
  void thePeakIsSetBesideTheContainersLimit() {
    assertThat(footprint.get("container_limit").asLong()).isEqualTo(4000 * MIB);
    assertThat(Cli.run("analyze", recording).out())
        .containsIgnoringWhitespaces(
            "began: 1.17 GiB. The container's limit is 3.91 GiB, of which that is 30.0%.");
  }

  @Test
  void oneSpaceKeepsOnlyTheReadingsThatItCountsTowards() {
    assertThat(Cli.run("analyze", recording, "--space", "device:1").out())
        .contains("Device usage")
        .doesNotContain("Resident size");
    assertThat(Cli.analyze(recording, "--space", "pool").json().has("footprint")).isFalse();
  }

  private static Map<String, Long> parts(JsonNode comparison) {
    return comparison
        .get("parts")
        .valueStream()
        .collect(
            Collectors.toMap(
                part -> (part.get("kind").asText() + " " + part.path("space").asText()).strip(),
                part -> part.get("bytes").asLong()));
  }
}
