package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unchanged programs on real Netty and real Arrow, against those libraries' own counters. */
class LibrariesIT {
  @TempDir Path folder;

  @ParameterizedTest(name = "native access: {0}")
  @ValueSource(booleans = {false, true})
  void liveBytesAgreeWithEachNettyAllocatorAndALeakLeadsToItsMethod(boolean nativeAccess) {
    Jvm jvm = Jvm.withoutLibrary(NettyProgram.class).classPath(Traced.jars("netty-"));
    Traced traced = Traced.run(access(jvm, nativeAccess), folder, "scope=*.NettyProgram::use*");

    for (String method : List.of("useUnpooled", "usePooled", "useAdaptive")) {
      assertThat(traced.figures().live("NettyProgram." + method))
          .as(method)
          .isEqualTo(traced.printed(method));
    }
    assertThat(traced.printed("useUnpooled")).isEqualTo(20_000_003);
    assertThat(liveBytes(traced, "pool:netty", "NettyProgram.forgetToRelease"))
        .isEqualTo(3 * 20_000_003L);
    assertThat(liveBytes(traced, "host", "NettyProgram.forgetToRelease")).isZero();
    assertThat(liveBytes(traced, "host", "(pool:netty)")).isGreaterThanOrEqualTo(3 * 20_000_003L);
    if (nativeAccess && Runtime.version().feature() >= 25) {
      assertThat(traced.figures().process().json().at("/spaces/native:malloc/allocated").asLong())
          .as("what Netty took from malloc is in host alone")
          .isLessThan(20_000_003);
    }
  }

  @ParameterizedTest(name = "native access: {0}")
  @ValueSource(booleans = {false, true})
  void liveBytesAndPeakAgreeWithArrowsAllocatorAndALeakLeadsToItsMethod(boolean nativeAccess) {
    Jvm jvm = arrow(Jvm.withoutLibrary(ArrowProgram.class), "arrow-memory-unsafe");
    Traced traced = Traced.run(access(jvm, nativeAccess), folder, "scope=*.ArrowProgram::query");

    assertThat(traced.figures().of("ArrowProgram.query", "host", "live", "peak"))
        .containsExactly(traced.printed("live"), traced.printed("peak"));
    assertThat(liveBytes(traced, "pool:arrow", "ArrowProgram.forgetToClose")).isEqualTo(8 << 20);
  }

  @ParameterizedTest(name = "native access: {0}")
  @ValueSource(booleans = {false, true})
  void aFactoryThatReportsArrowsBuffersItselfKeepsWorkingAndNoneCountsTwice(boolean nativeAccess) {
    Jvm jvm =
        arrow(Jvm.of(ArrowRecipeProgram.class), "arrow-memory-netty", "netty-")
            .flags("-Dio.netty.noUnsafe=false");
    Traced traced =
        Traced.run(
            access(jvm, nativeAccess),
            folder,
            "scope=*.ArrowProgram::query",
            "scope=*.ArrowProgram::forget*");

    assertThat(traced.figures().live("ArrowProgram.query"))
        .isEqualTo(traced.printed("chunks"))
        .isGreaterThan(8 << 20);
    assertThat(traced.figures().of("ArrowProgram.query", "pool:arrow", "live"))
        .containsExactly(traced.printed("live"));
    assertThat(traced.figures().of("ArrowProgram.query", "arrow", "live", "peak"))
        .containsExactly(traced.printed("live"), traced.printed("peak"));
    assertThat(
            traced
                .figures()
                .of(
                    "ArrowProgram.query/ArrowProgram.forgetToClose",
                    "arrow",
                    "allocations",
                    "live"))
        .containsExactly(8L, 8L << 20);
  }

  private static Jvm arrow(Jvm jvm, String... backend) {
    return jvm.classPath(Traced.jars("arrow-memory-core", "slf4j-api"))
        .classPath(Traced.jars(backend))
        .flags("--add-opens=java.base/java.nio=ALL-UNNAMED");
  }

  private static Jvm access(Jvm jvm, boolean nativeAccess) {
    return nativeAccess ? jvm.flags("--enable-native-access=ALL-UNNAMED") : jvm;
  }

  /** The live bytes of the stacks that have a frame. */
  private static long liveBytes(Traced traced, String space, String frame) {
    return Cli.run(
            "analyze",
            traced.recording(),
            "--stacks",
            "--format",
            "folded",
            "--metric",
            "live",
            "--space",
            space)
        .expect(0)
        .out()
        .lines()
        .filter(stack -> stack.contains(frame))
        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
        .sum();
  }
}
