package io.memtrace.agent.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * A released library links against a later agent, so {@code bridge.txt} only ever gains lines. If a
 * line must go, {@link Joining} has to turn its use into today's.
 */
class BridgeTest {
  @Test
  void theApiAndTheCudaWrappersUseJustWhatTheListHas() throws IOException {
    List<String> used =
        LibraryCompatibility.uses(
                BridgeTest.class.getClassLoader(),
                "io/memtrace/Memtrace",
                "io/memtrace/Traffic",
                "io/memtrace/cuda/DeviceBuffer",
                "io/memtrace/cuda/TracedDriver")
            .members
            .stream()
            .map(member -> member.replace("io/memtrace/internal/", "").replace("java/lang/", ""))
            .toList();

    try (InputStream list = BridgeTest.class.getResourceAsStream("/bridge.txt")) {
      assertThat(String.join("\n", used) + "\n").isEqualTo(new String(list.readAllBytes(), UTF_8));
    }
  }
}
