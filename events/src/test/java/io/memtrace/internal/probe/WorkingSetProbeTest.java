package io.memtrace.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

class WorkingSetProbeTest {
  private static final int COUNTERS_BYTES = 72;

  /** Fills {@code PROCESS_MEMORY_COUNTERS} field by field, and then returns {@code result}. */
  private static SystemFunction windows(int result) {
    return arguments -> {
      assertThat(arguments).startsWith(-1L).endsWith(COUNTERS_BYTES);
      ByteBuffer counters = ByteBuffer.allocate(COUNTERS_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      counters.putInt(COUNTERS_BYTES).putInt(911).putLong(5_000_000_003L).putLong(4_001);
      counters.rewind().asLongBuffer().get((long[]) arguments[1]);
      return result;
    };
  }

  @Test
  void theWorkingSetAndItsPeakAreReadInBytes() {
    HostProbe probe = new WorkingSetProbe(windows(1));

    assertThat(probe.peakResident()).isEqualTo(5_000_000_003L);
    assertThat(probe.resident()).isEqualTo(4_001);
  }

  @Test
  void aCallThatFailsGivesNoSize() {
    assertThat(new WorkingSetProbe(windows(0)).resident()).isEqualTo(HostProbe.UNKNOWN);
  }
}
