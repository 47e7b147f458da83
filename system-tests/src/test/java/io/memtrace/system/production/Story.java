package io.memtrace.system.production;

import static io.memtrace.system.production.Puppet.ROUND_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One small recording in five chunks, made once and shared by the tests that take it apart. */
final class Story {
  static final long LIVE = 7001 + 33;
  static final long ALLOCATED = 7001 + 500 + 33 + 600 * ROUND_BYTES;

  private static List<byte[]> chunks;

  private Story() {}

  /** The work is in the first, the third and the fifth. */
  static synchronized List<byte[]> chunks() throws IOException {
    if (chunks == null) {
      Path file = Files.createTempFile("story", ".jfr");
      try (Driver jvm = new Driver()) {
        jvm.obey("start r; hold old 7001; hold passing 500; churn work 100; rotate");
        jvm.obey("free passing; churn work 200; copy 64; hold new 33; rotate");
        jvm.obey("churn work 300; stop r %s", file);
        chunks = Chunks.of(file);
      } finally {
        Files.delete(file);
      }
      assertThat(chunks).hasSize(5);
    }
    return chunks;
  }

  static byte[] bytes() throws IOException {
    return Chunks.join(chunks());
  }

  static void assertTrueTotals(Reported report) {
    assertThat(report.figure("host", "live")).isEqualTo(LIVE);
    assertThat(report.figure("host", "allocated")).isEqualTo(ALLOCATED);
    assertThat(report.figure("old", "host", "live")).isEqualTo(7001);
    assertThat(report.figure("new", "host", "live")).isEqualTo(33);
    assertThat(report.path("work").get("calls").asLong()).isEqualTo(600);
  }

  static void assertExact(Reported report) {
    assertThat(report.messages()).isEmpty();
    assertTrueTotals(report);
    assertThat(report.figure("host", "peak")).isEqualTo(7001 + 500 + ROUND_BYTES);
  }
}
