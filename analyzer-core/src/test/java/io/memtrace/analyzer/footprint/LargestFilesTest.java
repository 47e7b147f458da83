package io.memtrace.analyzer.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.model.MappedFile;
import org.junit.jupiter.api.Test;

class LargestFilesTest {
  private final LargestFiles files = new LargestFiles();

  @Test
  void eachFileHasItsLatestFiguresUntilItLeavesTheList() {
    list("reserved", 900, 0);
    list("read", 50, 10);
    list("unmapped", 70, 70);
    list("read", 60, 40);
    list("unmapped", 0, 0);

    assertThat(files.mostResidentFirst())
        .containsExactly(new MappedFile("read", 60, 40), new MappedFile("reserved", 900, 0));
  }

  @Test
  void onlyTheLatestStayIfNoneIsSeenToLeave() {
    for (int file = 0; file < 1000; file++) {
      list("file" + file, 2000 - file, 0);
    }

    assertThat(files.mostResidentFirst())
        .hasSize(10)
        .startsWith(new MappedFile("file990", 1010, 0));
  }

  private void list(String name, long mapped, long resident) {
    files.take(new Gauge(Gauge.Kind.FILE_MAPPED, name, 0, mapped));
    files.take(new Gauge(Gauge.Kind.FILE_RESIDENT, name, 0, resident));
  }
}
