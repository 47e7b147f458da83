package io.memtrace.agent.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.sites.Sites;
import org.junit.jupiter.api.Test;

class AllocatorNamesTest {
  @Test
  void anAllocatorForEachQueryCannotFillTheLedgerAndTheFirstNamesStay() {
    AllocatorNames names = new AllocatorNames();
    int named = 0;
    for (int query = 0; query < 10_000; query++) {
      named += names.placeOf("query-" + query) == null ? 0 : 1;
    }

    assertThat(named).isEqualTo(AllocatorNames.MOST);
    assertThat(names.placeOf("query-7")).isEqualTo(Sites.STACKS.of("(allocator query-7)"));
  }
}
