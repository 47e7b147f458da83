package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The path "(other)", from the library to the report. */
class OtherIT {
  @TempDir Path folder;

  public static final class OwnLabel {
    public static void main(String[] args) {
      try (Scope other = Memtrace.scope("(other)");
          Scope child = Memtrace.scope("child")) {
        Memtrace.allocated(Space.HOST, 101);
      }
    }
  }

  /** Reaches the limit on labels, then that on pairs, and only then allocates in "step". */
  public static final class TwoLimits {
    public static void main(String[] args) {
      Memtrace.scope("step").close();
      for (int label = 0; label < 1030; label++) {
        try (Scope scope = Memtrace.scope("id" + label)) {
          for (int space = 0; space < 65; space++) {
            Memtrace.allocated(Space.named("space " + space), 1);
          }
        }
      }
      try (Scope step = Memtrace.scope("step")) {
        Memtrace.allocated(Space.HOST, 101);
      }
    }
  }

  @Test
  void aProgramsOwnLabelKeepsItsChildrenAndWarnsOfNothing() {
    Reported report = Cli.analyze(record(OwnLabel.class));

    assertThat(report.figure("(other)/child", "host", "live")).isEqualTo(101);
    assertThat(report.warnings()).isEmpty();
  }

  @Test
  void checkDoesNotPassOnAnAllocationThatASecondLimitHid() {
    Cli.run("check", record(TwoLimits.class), "--path", "step", "--max", "allocated=0").expect(4);
  }

  private Path record(Class<?> program) {
    Path file = folder.resolve("other.jfr");
    Jvm.of(program).recording(file).run().expect(0);
    return file;
  }
}
