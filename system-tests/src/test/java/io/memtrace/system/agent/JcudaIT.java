package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.cuda.SimulatedGpu;
import io.memtrace.system.support.Jvm;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JcudaIT {
  private static final String SCOPES = "scope=*.CudaProgram::use*";

  @TempDir Path folder;

  @Test
  void anUnchangedProgramWithJcudaInAChildLoaderGetsItsAllocationsCopiesAndReadings() {
    Traced traced = Traced.run(inChildLoader(), folder, SCOPES);
    Figures figures = traced.figures();

    assertThat(figures.of("CudaProgram.useDriver", "device:1", "allocations", "live"))
        .containsExactly(1L, 4001L);
    assertThat(
            figures
                .process()
                .path("CudaProgram.useDriver")
                .at("/copies/host_to_device/bytes")
                .asLong())
        .isEqualTo(303);
    assertThat(figures.process().path("CudaProgram.useDriver").path("gpu_delta").asLong())
        .isGreaterThanOrEqualTo(4001);
    assertThat(figures.failures()).containsExactly("CudaProgram.useDriver device:1 " + (1L << 50));
    assertThat(figures.of("CudaProgram.useRuntime", "device:0", "allocated", "live"))
        .containsExactly(5003L, 0L);
    assertThat(figures.of("CudaProgram.useRuntime", "pinned", "live")).containsExactly(609L);
    assertThat(
            figures
                .process()
                .path("CudaProgram.useRuntime")
                .at("/copies/device_to_host/bytes")
                .asLong())
        .isEqualTo(55);
    assertThat(traced.outcome()).isEqualTo(inChildLoader().run());
  }

  @Test
  void aCallThroughAWrapperCountsOnceAndEitherWayFreesWhatTheOtherAllocated() {
    Figures figures = Traced.run(withWrappers(), folder, SCOPES).figures();

    assertThat(
            figures.of("CudaProgram.useWrappers", "device:1", "allocations", "allocated", "live"))
        .containsExactly(3L, 1001L + 20_000 + 7, 7L);
  }

  @Test
  void turnedOffItLeavesTheCallsToTheWrappersAndStillReadsTheDevice() {
    Figures figures = Traced.run(withWrappers(), folder, SCOPES, "cuda=off").figures();

    assertThat(figures.of("CudaProgram.useWrappers", "device:1", "allocated"))
        .containsExactly(1001L + 7);
    assertThat(figures.process().absent("CudaProgram.useDriver", "device:1")).isTrue();
    assertThat(figures.process().path("CudaProgram.useDriver").path("gpu_delta").asLong())
        .isGreaterThanOrEqualTo(4001);
  }

  private static Jvm inChildLoader() {
    String classPath =
        Jvm.locationOf(CudaProgram.class) + File.pathSeparator + SimulatedGpu.jcudaJar();
    return SimulatedGpu.driverOnly(Jvm.withoutLibrary(Container.class))
        .arguments(CudaProgram.class.getName(), "open", classPath);
  }

  private static Jvm withWrappers() {
    return SimulatedGpu.withProbe(Jvm.of(CudaProgram.class)).flags("-Dwrappers");
  }
}
