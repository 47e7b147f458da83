package io.memtrace.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.model.ResidentKind;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KernelMapTest {
  private static Stream<String> mapping(String range, String permissions, String name, int kib) {
    return Stream.of(
        "%s %s 00000000 00:00 0    %s".formatted(range, permissions, name),
        "KernelPageSize:        4 kB",
        "Rss:   " + kib + " kB",
        "VmFlags: rd wr");
  }

  @Test
  void aStackHasANarrowGuardBelowItAndAnArenaIsNoStack() {
    JvmInfo jvm = JvmInfo.parse("heap total 9K [0x00000000fc000000, 0x0000000100000000)", "");
    Stream<String> smaps =
        Stream.of(
                mapping("fc000000-100000000", "rw-p", "", 1),
                mapping("7f0003ffe000-7f0004000000", "---p", "", 0),
                mapping("7f0004000000-7f0004100000", "rw-p", "", 2),
                mapping("7f1000100000-7f1000104000", "---p", "", 0),
                mapping("7f1000104000-7f1000200000", "rw-p", "", 4),
                mapping("7f2000100000-7f2000110000", "---p", "", 0),
                mapping("7f2000110000-7f2000200000", "rw-p", "", 8),
                mapping("7f3000000000-7f3000100000", "rwxp", "", 16),
                mapping("7f4000000000-7f4000100000", "r--s", "/data/an index", 32))
            .flatMap(lines -> lines);

    assertThat(KernelMap.read(smaps, jvm, 0).parts())
        .isEqualTo(
            Map.of(
                ResidentKind.JAVA_HEAP, 1024L,
                ResidentKind.THREAD_STACKS, 4096L,
                ResidentKind.CODE, 16_384L,
                ResidentKind.MAPPED_FILES, 32_768L,
                ResidentKind.OTHER, 10_240L));
  }

  @Test
  void theLimitIsReadInEitherUnit() {
    assertThat(JvmInfo.parse("", "memory_limit_in_bytes: 524288 k\n").limit()).isEqualTo(1 << 29);
    assertThat(JvmInfo.parse("", "memory_limit_in_bytes: 4096\n").limit()).isEqualTo(4096);
    assertThat(JvmInfo.parse("", "memory_limit_in_bytes: unlimited\n").limit()).isZero();
  }
}
