package io.memtrace.agent.netty;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.bridge.Tracker;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencesTest {
  @ParameterizedTest
  @CsvSource({"1, false", "1000, true"})
  void aBufferIsGivenUpSoonerAmongManyComponents(int components, boolean givenUp) {
    References references =
        new References(Objects.requireNonNull(Tracker.allocated(new SpaceKey("references"), 1)));

    for (int slice = 0; slice < 5; slice++) {
      references.retained(HandlerCalls.NONE, 1, "io.netty.", components);
      references.released(HandlerCalls.NONE, 1, "io.netty.", components);
    }

    assertThat(references.isGivenUp()).isEqualTo(givenUp);
  }
}
