package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.jna.Native;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host probe's route for macOS, taken on Linux by hiding {@code /proc/self/status}. */
class RusageIT {
  private static final int TOUCHED = 96 << 20;
  private static final Path JNA = Jvm.locationOf(Native.class);

  @TempDir static Path libraries;
  @TempDir Path folder;

  static final class Touches {
    public static void main(String[] arguments) {
      try (Scope touch = Memtrace.scope("touch")) {
        System.out.print(ByteBuffer.allocateDirect(TOUCHED).capacity());
      }
    }
  }

  @BeforeAll
  static void buildTheLibraryThatHidesProc() {
    SimulatedGpu.requireLinux();
    Installed.require("gcc");
    SimulatedGpu.gcc(
        libraries.resolve("no_proc.so"),
        Jvm.projectFile("system-tests/src/test/c/no_proc.c"),
        "-ldl");
  }

  @Test
  void withJnaABlockHasThePeakResidentSize() {
    sawTheTouch(touchWithoutProc(Jvm.of(Touches.class).classPath(JNA)));
  }

  @Test
  void theLibraryAsAModuleFindsJnaOnTheClassPath() {
    sawTheTouch(touchWithoutProc(asModule().classPath(JNA)));
  }

  @Test
  void withoutJnaTheReadingsAreAbsent() {
    JsonNode touch = touchWithoutProc(asModule());
    assertThat(touch.get("calls").asLong()).isEqualTo(1);
    assertThat(touch.fieldNames()).toIterable().doesNotContain("cpu_hwm", "cpu_delta");
  }

  private static Jvm asModule() {
    return Jvm.withoutLibrary(Touches.class)
        .flags("--module-path=" + Jvm.locationOf(Memtrace.class), "--add-modules=io.memtrace");
  }

  /** The peak may have been above the size when the block began, so it can rise by less. */
  private static void sawTheTouch(JsonNode touch) {
    assertThat(touch.get("cpu_delta").asLong()).isBetween(TOUCHED / 2L, TOUCHED * 2L);
    assertThat(touch.get("cpu_hwm").asLong()).isBetween((long) TOUCHED, 1L << 30);
  }

  /** Linux starts a process's peak at its parent's size, so a small shell stands between. */
  private JsonNode touchWithoutProc(Jvm jvm) {
    Path recording = folder.resolve("touch.jfr");
    List<String> command =
        new ArrayList<>(
            List.of("sh", "-c", "LD_PRELOAD=$0 \"$@\"; exit", libraries + "/no_proc.so"));
    command.addAll(
        jvm.flags("--enable-native-access=ALL-UNNAMED", "-Djna.tmpdir=" + folder)
            .recording(recording)
            .command());
    assertThat(Child.run(command)).isEqualTo(new Outcome(0, Integer.toString(TOUCHED), ""));
    return Cli.analyze(recording).path("touch");
  }
}
