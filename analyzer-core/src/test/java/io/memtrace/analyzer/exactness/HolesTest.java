package io.memtrace.analyzer.exactness;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.Memory;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.Warning;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Events that are not in the recording, and which windows they make inexact. */
class HolesTest {
  private final InventedProcess program = new InventedProcess();

  @Test
  void aHoleBeforeACheckpointIsHealedByItsBalances() {
    Memory memory = program.hold("cache", 100);
    program.losingEvents(() -> program.free(memory));

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).containsExactly(Warning.Code.EVENTS_MISSING);
    assertThat(result.messages()).startsWith("1 event is missing").contains("right again from");
    assertThat(result.figure("cache", Figure.LIVE)).isZero();
    assertThat(result.figure(Figure.FREED)).isEqualTo(100);
  }

  @Test
  void aLossBearsOnAWindowFromItsHoleUntilTheNextCheckpoint() {
    program.hold("early", 1);
    long clean = program.now();
    program.hold("early", 1);
    program.losingEvents(() -> program.upload(9));
    program.hold("late", 1);
    long unhealed = program.now();
    program.checkpoint();
    long healed = program.now();

    assertThat(Analyzed.between(program, 0, clean).process().exact()).isTrue();
    assertThat(Analyzed.between(program, unhealed, Long.MAX_VALUE).process().exact()).isFalse();
    assertThat(Analyzed.between(program, healed, Long.MAX_VALUE).process().exact()).isTrue();
  }

  @Test
  void anEventInFlightAtTheDumpHasNotHappenedYet() {
    program.allocate(10);
    program.inFlight(() -> program.allocate(5));

    Analyzed result = Analyzed.of(program);

    assertThat(result.warnings()).isEmpty();
    assertThat(result.figure(Figure.LIVE)).isEqualTo(10);
  }

  @Test
  void anAllocationThatIsFreedWasNotInFlight() {
    List<Memory> unseen = new ArrayList<>();
    program.inFlight(() -> unseen.add(program.allocate(5)));
    program.free(unseen.get(0));

    assertThat(Analyzed.of(program).warnings()).containsExactly(Warning.Code.EVENTS_MISSING);
  }

  @Test
  void callsThatTookNoNumberBetweenTwoFullCheckpointsWereTurnedOff() {
    program.withEventsOff(() -> program.hold("hidden", 6));

    Analyzed result = Analyzed.of(program);

    assertThat(result.messages()).contains("turned off");
    assertThat(result.figure("hidden", Figure.LIVE)).isEqualTo(6);
    assertThat(result.path("hidden").calls()).isEqualTo(1);
  }
}
