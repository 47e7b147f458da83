package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.Memory;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.query.Analyzed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which frames hold memory once a checkpoint has corrected their path. */
class StacksTest {
  private final InventedProcess program = new InventedProcess();

  @Test
  void memoryThatACorrectionMovedToThePathIsFreedThere() {
    Memory old = program.allocate(100, "F");
    Memory gone = program.allocate(7, "F");
    program.losingEvents(() -> program.free(gone));
    program.checkpoint();
    program.allocate(10, "F");
    program.free(old);

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure("(unscoped)/F", Figure.LIVE)).isEqualTo(10);
    assertThat(result.messages()).contains("1 event is missing").doesNotContain("damaged");
  }

  @Test
  void aLostFreeIsNoticedEvenIfALostAllocationMakesUpForIt() {
    Memory first = program.allocate(100, "F");
    List<Memory> unseen = new ArrayList<>();
    program.losingEvents(
        () -> {
          program.free(first);
          unseen.add(program.allocate(100, "G"));
        });
    program.checkpoint();
    program.free(unseen.get(0));

    Analyzed result = Analyzed.between(program, program.now(), Long.MAX_VALUE);

    assertThat(result.messages()).isEmpty();
    assertThat(result.process().spaces()).isEmpty();
  }

  @Test
  void framesKeepTheirMemoryWhenOnlyAllocationsWereLost() {
    program.allocate(100, "F");
    program.losingEvents(() -> program.allocate(30, "F"));

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure("(unscoped)/F", Figure.LIVE)).isEqualTo(100);
    assertThat(result.figure(Figure.LIVE)).isEqualTo(130);
  }
}
