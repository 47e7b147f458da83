package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.memtrace.samples.gpu.Heat;
import io.memtrace.system.cuda.checks.Checks;
import io.memtrace.system.cuda.checks.NativeChecks;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the checks that the GPU bundle carries over the simulated driver, and lists each as a test.
 */
class ChecksIT {
  @TestFactory
  Stream<DynamicTest> everyCheckPassesOnTheSimulatedDriver() {
    Outcome outcome =
        SimulatedGpu.withProbe(Jvm.of(Checks.class)).classPath(Jvm.locationOf(Heat.class)).run();
    return verdicts(outcome, "2 x simulated");
  }

  @TestFactory
  Stream<DynamicTest> everyCheckOfNativeLibrariesPassesOnTheSimulations() {
    Jvm jvm = SimulatedGpu.withClients(SimulatedGpu.withProbe(Jvm.of(NativeChecks.class)));
    return verdicts(jvm.flags(NativeGpuIT.AGENT).arguments("cuda", "hip").run(), "\nAre a native");
  }

  private static Stream<DynamicTest> verdicts(Outcome outcome, String start) {
    List<String> verdicts = outcome.out().lines().filter(line -> line.startsWith("  ")).toList();
    DynamicTest whole =
        dynamicTest(
            "the run ends well and memtrace logs nothing",
            () -> {
              assertThat(outcome.expect(0).err()).isEmpty();
              assertThat(outcome.out()).startsWith(start).doesNotContain("not tried");
            });
    return Stream.concat(
        verdicts.stream()
            .map(
                line ->
                    dynamicTest(
                        line.substring(10),
                        () -> assertThat(line).as(outcome.err()).startsWith("  ok "))),
        Stream.of(whole));
  }
}
