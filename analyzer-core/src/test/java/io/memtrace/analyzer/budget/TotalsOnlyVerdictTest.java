package io.memtrace.analyzer.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.NativeMemory;
import io.memtrace.analyzer.query.Analyzed;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TotalsOnlyVerdictTest {
  private static final String MALLOC = "native:malloc";
  private final InventedProcess program = new InventedProcess();

  @BeforeEach
  void startTheAgent() {
    program.track(MALLOC, 0);
    program.startRecording();
  }

  @Test
  void aBudgetThatNamesNoSpaceOnlyNotesANativeOffender() {
    program.hold("load", 10);
    malloc("zip", "libz", 500);

    for (Verdict verdict : List.of(check(null, null, "live", 10), check(null, "*", "peak", 10))) {
      assertThat(verdict.exceeded()).isZero();
      assertThat(verdict.sawTooLittle()).isFalse();
      assertThat(verdict.untested().get(0).offenders()).hasSize(1);
    }
    for (String space : List.of(MALLOC, "native:*", "all")) {
      assertThat(check(null, space, "live", 10).exceeded()).isOne();
    }
  }

  @Test
  void aSpaceThatWasTrackedAndNeverUsedPasses() {
    Verdict verdict = check(null, MALLOC, "live", 0);

    assertThat(verdict.exceeded()).isZero();
    assertThat(verdict.sawTooLittle()).isFalse();
  }

  @Test
  void aPeakFailsByTheHighestCheckpointAndNeverPassesByIt() {
    malloc("zip", "libz", 500);

    assertThat(check(null, MALLOC, "peak", 499).exceeded()).isOne();
    assertThat(check(null, MALLOC, "peak", 499).sawTooLittle()).isFalse();
    assertThat(check(null, MALLOC, "peak", 500).sawTooLittle()).isTrue();
  }

  @Test
  void aLimitOnHighestHoldsOtherSpacesToTheirPeak() {
    program.free(program.hold("load", 600));
    malloc("zip", "libz", 500);

    assertThat(check(null, "all", "highest", 600).sawTooLittle()).isFalse();
    assertThat(check(null, "all", "highest", 599).exceeded()).isOne();
  }

  @Test
  void anIncompleteOrUntrackedSpaceMattersOnlyWhereItIsTested() {
    program.hold("load", 10);
    program.track(MALLOC, 2);
    program.track("native:mmap", 256);

    assertThat(check(null, null, "live", 10).sawTooLittle()).isFalse();
    assertThat(check(null, MALLOC, "live", 10).sawTooLittle()).isTrue();
    assertThat(check(null, "all", "live", 10).limits().get(0).unknown()).hasSize(2);
    assertThatThrownBy(() -> check(null, "native:mmap", "live", 10))
        .hasMessageContaining("not supported");
  }

  @Test
  void soDoesNativeWorkBeforeTheRecording() {
    program.allocateNative(MALLOC, "libz", 2 << 20);
    program.startRecording();

    assertThat(Analyzed.of(program).process().fromStart()).isFalse();
    assertThat(check(null, null, "live", 0).sawTooLittle()).isFalse();
    assertThat(check(null, MALLOC, "allocated", 0).sawTooLittle()).isTrue();
  }

  @Test
  void theJdksOwnNativeMemoryDoesNotMakeAGlobMatch() {
    program.allocateNative(MALLOC, "libzip", 7000);

    assertThatThrownBy(() -> check("**", null, "live", 0)).hasMessageContaining("no path matches");
    assertThat(check("**", "all", "live", 0).exceeded()).isOne();
  }

  private Verdict check(String path, String space, String figure, long most) {
    Budget budget = new Budget(path, space, List.of(Limit.of(figure, Long.toString(most))));
    return Verdict.of(List.of(budget), List.of(Analyzed.of(program).process()), false);
  }

  private NativeMemory malloc(String label, String library, long bytes) {
    InventedProcess.Block block = program.begin(label);
    NativeMemory memory = program.allocateNative(MALLOC, library, bytes);
    program.end(block);
    return memory;
  }
}
