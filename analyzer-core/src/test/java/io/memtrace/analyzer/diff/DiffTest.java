package io.memtrace.analyzer.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.query.Analyzed;
import org.junit.jupiter.api.Test;

class DiffTest {
  private final InventedProcess before = new InventedProcess();
  private final InventedProcess after = new InventedProcess();

  @Test
  void theLargestChangeComesFirstAndAnUnchangedPathNotAtAll() {
    before.hold("same", 5);
    before.hold("gone", 20);
    before.hold("grown", 10);
    after.hold("same", 5);
    after.hold("grown", 110);
    after.hold("new", 1);

    assertThat(diff().paths())
        .extracting(change -> change.path().label() + " " + change.status())
        .containsExactly("grown CHANGED", "gone REMOVED", "new ADDED");
  }

  @Test
  void aPeakThatOneSideDidNotMeasureIsNoChange() {
    before.turnLight();
    before.startRecording();
    before.hold("load", 10);
    after.hold("load", 30);

    assertThat(diff().paths().get(0).spaces().get("host"))
        .containsOnlyKeys("allocated", "delta", "live");
  }

  private Diff diff() {
    return Diff.of(Analyzed.of(before).process(), Analyzed.of(after).process());
  }
}
