package io.memtrace.analyzer.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.query.Analyzed;
import io.memtrace.analyzer.result.ProcessFigures;
import java.util.Map;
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

  @Test
  void aNativeSpaceIsComparedByLibraryToo() {
    Diff diff = Diff.of(withNative(300), withNative(0));

    Change.Values live = new Change.Values(300, 0, true);
    assertThat(diff.process().spaces().get("native:malloc")).containsEntry("live", live);
    assertThat(diff.libraries()).isEqualTo(Map.of("native:malloc", Map.of("libz", live)));
  }

  @Test
  void aSpaceThatOneSideDidNotTrackIsNotTakenForZero() {
    Diff diff = Diff.of(Analyzed.of(new InventedProcess()).process(), withNative(300));

    assertThat(diff.process().isEmpty()).isTrue();
    assertThat(diff.paths()).isEmpty();
    assertThat(diff.libraries()).isEmpty();
    assertThat(diff.notCompared()).containsExactly("native:malloc");
  }

  private static ProcessFigures withNative(long bytes) {
    InventedProcess program = new InventedProcess();
    program.track("native:malloc", 0);
    if (bytes > 0) {
      program.allocateNative("native:malloc", "libz", bytes);
    }
    return Analyzed.of(program).process();
  }

  @Test
  void sitesAreMatchedAlthoughTheirLinesHaveMoved() {
    InventedProcess old = new InventedProcess();
    InventedProcess edited = new InventedProcess();
    old.takeSites();
    old.allocate(50, "app.Cache.load:9");
    old.allocate(900, "app.Exporter.handle:41");
    edited.takeSites();
    edited.allocate(50, "app.Cache.load:12");
    edited.allocate(100, "app.Exporter.handle:44");

    assertThat(Diff.of(Analyzed.of(old).process(), Analyzed.of(edited).process()).sites())
        .extracting(each -> each.site().label(), each -> each.live().change())
        .containsExactly(tuple("Exporter.handle:44", -800L));
  }
}
