package io.memtrace.analyzer.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.Progress;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryTest {
  private final InventedProcess brief = new InventedProcess();
  private final InventedProcess longer = new InventedProcess();

  @Test
  void aProcessThatEndedBeforeTheWindowIsLeftOutAndTheOtherKeepsItsIndex() {
    assertThat(select(null, 10)).extracting(run -> run.id().index()).containsExactly(1);
  }

  @Test
  void aWindowAfterEveryChosenProcessIsRefused() {
    assertThatThrownBy(() -> select(0, 10)).isInstanceOf(Query.EmptyWindow.class);
  }

  @Test
  void anIndexOfNoProcessIsRefusedWithTheChoice() {
    assertThatThrownBy(() -> select(2, 0)).hasMessageContaining("process 1 (pid 42)");
  }

  private List<AnalysisRun> select(Integer index, long ticks) {
    IntStream.range(0, 20).forEach(longer::upload);
    Moment from = new Moment.Offset(Duration.ofNanos(ticks * InventedProcess.TICK), false);
    return new Query(null, index, from, null, false).select(List.of(brief, longer), Progress.NONE);
  }
}
