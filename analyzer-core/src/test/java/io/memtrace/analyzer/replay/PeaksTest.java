package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.Memory;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.FailedAllocation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who is charged with a peak, and what a block retains. */
class PeaksTest {
  private final InventedProcess program = new InventedProcess();

  @Test
  void memoryThatWasFreedBeforeThePeakIsNotInIt() {
    program.free(program.hold("early", 40));
    program.hold("late", 70);

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure(Figure.PEAK)).isEqualTo(70);
    assertThat(result.figure("early", Figure.PEAK)).isEqualTo(40);
    assertThat(result.figure("early", Figure.AT_PEAK)).isZero();
    assertThat(result.figure("late", Figure.AT_PEAK)).isEqualTo(70);
  }

  @Test
  void memoryThatLeakedAfterThePeakIsLiveAndNotInIt() {
    program.free(program.hold("big", 100));
    program.hold("leak", 5);

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure("big", Figure.AT_PEAK)).isEqualTo(100);
    assertThat(result.figure("leak", Figure.AT_PEAK)).isZero();
    assertThat(result.figure("leak", Figure.LIVE)).isEqualTo(5);
  }

  @Test
  void ofTwoEqualPeaksTheFirstCounts() {
    program.free(program.hold("first", 50));
    program.hold("second", 50);

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure("first", Figure.AT_PEAK)).isEqualTo(50);
    assertThat(result.figure("second", Figure.AT_PEAK)).isZero();
  }

  @Test
  void aFreeCountsWhereItHappensAndRelievesTheOwner() {
    program.in(
        "outer",
        () -> {
          Memory memory = program.allocate(100);
          program.in(
              "inner",
              () -> {
                program.allocate(30);
                program.free(memory);
              });
        });

    Analyzed result = Analyzed.of(program);

    assertThat(Stream.of(Figure.DELTA, Figure.PEAK, Figure.RETAINED, Figure.HWM))
        .extracting(f -> result.figure("outer", f) + " " + result.figure("outer/inner", f))
        .containsExactly("30 -70", "130 30", "30 30", "130 130");
  }

  @Test
  void workUnderABlockThatHasEndedCountsForItsPathAndForTheBlockAroundIt() {
    InventedProcess.Block server = program.begin("server");
    InventedProcess.Block request = program.begin("request");
    program.end(request);
    program.enter(request);
    program.allocate(8);
    program.end(server);

    Analyzed result = Analyzed.of(program);

    assertThat(result.figure("server/request", Figure.LIVE)).isEqualTo(8);
    assertThat(result.figure("server/request", Figure.BLOCK_PEAK)).isZero();
    assertThat(result.figure("server", Figure.BLOCK_PEAK)).isEqualTo(8);
  }

  @Test
  void aFailedAllocationNamesWhoHeldTheSpaceThen() {
    program.hold("small", 10);
    Memory large = program.hold("large", 90);
    program.in("scan", () -> program.failToAllocate(20));
    program.free(large);

    FailedAllocation failed = Analyzed.of(program).process().failedAllocations().get(0);

    assertThat(failed.holders())
        .extracting(holder -> holder.path().label() + " " + holder.live())
        .containsExactly("large 90", "small 10");
  }

  @Test
  void twoReplaysGiveEqualValues() {
    program.in(
        "load",
        () -> {
          program.allocate(10, "F");
          program.upload(4);
          program.failToAllocate(1);
        });
    program.end(program.begin("read"), 100, 130);
    program.gauge(Gauge.Kind.RESIDENT, 500);

    assertThat(Analyzed.of(program).process()).isEqualTo(Analyzed.of(program).process());
  }
}
