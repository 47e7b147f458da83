package io.memtrace.analyzer.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventKindTest {
  /** The decoder reads these without asking which kind an event is. */
  @ParameterizedTest
  @EnumSource(
      names = {"START_TIME", "DURATION", "EVENT_THREAD", "NUMBER", "BLOCK", "SPACE", "BYTES"})
  void aFrequentFieldHasOneColumnInEveryKindThatHasIt(Field field) {
    assertThat(Stream.of(EventKind.values()).map(kind -> kind.column(field)).filter(c -> c >= 0))
        .containsOnly(EventKind.FREE.column(field));
  }
}
