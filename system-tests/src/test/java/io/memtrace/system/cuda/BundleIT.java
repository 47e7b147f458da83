package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.nvtx.NvtxLibraries;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Packs the GPU bundle with the JDK that runs the tests, and runs it with an empty environment. */
@Tag("slow")
class BundleIT {
  @TempDir static Path folder;

  private static Path archive;

  @BeforeAll
  static void packAndUnpack() {
    SimulatedGpu.libraries();
    NvtxLibraries.requireHeaders();
    Machine.require(Machine.has("bash") && Machine.has("tar"), "bash and tar");
    archive = folder.resolve("a bundle.tar.gz");
    String script = Jvm.projectFile("cuda-probe/gpu-checks/bundle").toString();
    String jdk = "JAVA_HOME=" + System.getProperty("java.home");
    Child.run(List.of("env", jdk, "CUDA_HOME=", script, archive.toString())).expect(0);
    Child.run(List.of("tar", "xzf", archive.toString(), "-C", folder.toString())).expect(0);
  }

  @Test
  void itIsUnderFortyMebibytes() throws IOException {
    assertThat(Files.size(archive)).isLessThan(40L << 20);
  }

  @Test
  void itAnswersEveryQuestionOnTheSimulatedDriver() {
    Outcome outcome = run("good", "LANG=C").expect(0);
    assertThat(outcome.out().lines().filter("Answer: yes"::equals)).hasSize(15);
    assertThat(outcome.out())
        .contains("What does a reading cost?", "All checks passed")
        .doesNotContain("skipped");
    assertThat(folder.resolve("good/answers.txt")).content().startsWith("2 x simulated");
  }

  @Test
  void itChecksHipOnRequest() {
    Outcome outcome = run("hip", "LANG=C", "--hip").expect(0);
    assertThat(outcome.out().lines().filter("Answer: yes"::equals)).hasSize(4);
  }

  @Test
  void withoutAGpuItFailsAndSaysWhy() {
    assertThat(run("bad", "SIMULATED_NO_DEVICE=1").expect(1).out())
        .startsWith("These checks need an NVIDIA GPU: cuInit gave CUDA_ERROR_NO_DEVICE.")
        .doesNotContain("Answer");
  }

  private static Outcome run(String results, String setting, String... options) {
    List<String> command = new ArrayList<>(List.of("env", "-i", setting));
    command.add("LD_LIBRARY_PATH=" + SimulatedGpu.libraries());
    command.add(folder.resolve("memtrace-gpu-checks/run").toString());
    command.addAll(List.of(options));
    command.add(folder.resolve(results).toString());
    return Child.run(command);
  }
}
