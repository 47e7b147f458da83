package io.memtrace.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.AllocationTotals;
import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostHooksTest {
  private final Traffic traffic = new Traffic();

  @Test
  void memoryThatNativeCodeFreedIsGoneBeforeItsAddressIsUsedAgain() {
    try (Observation observing = traffic.observe()) {
      HostHooks.allocated(0x1000, 101);
      HostHooks.allocated(0x1000, 103);
      HostHooks.freeing(0x1000);
    }

    assertThat(traffic.allocations(Space.HOST))
        .isEqualTo(new AllocationTotals(2, 2, 204, 204, 0, 0, 103, true));
  }

  @ParameterizedTest
  @CsvSource({"JFR Periodic Tasks, 0", "JFR Event Stream 1, 107", "JFR upload, 107"})
  void onlyTheRecordersOwnThreadsGoUncounted(String name, long bytes) throws InterruptedException {
    Thread thread;
    try (Observation observing = traffic.observe()) {
      thread = new Thread(Memtrace.wrap(() -> HostHooks.allocated(0x2000, 107)), name);
    }
    thread.start();
    thread.join();

    assertThat(traffic.allocations(Space.HOST).requestedBytes()).isEqualTo(bytes);
  }
}
