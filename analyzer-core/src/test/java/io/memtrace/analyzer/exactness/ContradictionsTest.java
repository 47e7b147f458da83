package io.memtrace.analyzer.exactness;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.Warning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Events with one changed field, which only other events can show to be wrong. */
class ContradictionsTest {
  private final InventedProcess program = new InventedProcess();

  @ParameterizedTest
  @ValueSource(longs = {-3, 1, 3, 999})
  void anEndOfABlockThatIsNotOpenIsDamage(long id) {
    program.hold("load", 10);
    program.changeLast(Field.BLOCK, id);

    assertThat(Analyzed.of(program).warnings()).containsExactly(Warning.Code.DAMAGED);
  }

  @Test
  void workInABlockThatIsNotOpenIsDamage() {
    program.in(
        "load",
        () -> {
          program.upload(10);
          program.changeLast(Field.BLOCK, 999);
        });

    assertThat(Analyzed.of(program).warnings()).containsExactly(Warning.Code.DAMAGED);
  }

  @Test
  void aBlockWhoseParentIsAnotherThanTheOneAroundItIsDamage() {
    program.begin("outer");
    program.begin("inner");
    program.changeLast(Field.PARENT, 999);

    assertThat(Analyzed.of(program).warnings()).containsExactly(Warning.Code.DAMAGED);
  }

  @Test
  void twoThreadsMayRaceToEndABlock() {
    InventedProcess.Block block = program.begin("handed over");
    program.end(block);
    program.end(block);
    program.changeLast(Field.MISUSED, 1);

    assertThat(Analyzed.of(program).process().exact()).isTrue();
  }

  @Test
  void aLostBeginningExplainsTheEventsInItsBlock() {
    program.losingEvents(() -> program.begin("load"));
    program.allocate(10);

    assertThat(Analyzed.of(program).warnings()).containsExactly(Warning.Code.EVENTS_MISSING);
  }

  @ParameterizedTest
  @EnumSource(names = {"LIVE_COUNT", "LIVE_BYTES", "FAILED_FREES", "FREES"})
  void everyTotalOfABalanceIsCompared(Field total) {
    program.allocate(10);
    program.extent();
    program.changeLast(total, 7);

    assertThat(Analyzed.of(program).process().exact()).isFalse();
  }
}
