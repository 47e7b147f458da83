package io.memtrace.agent.pool;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.agent.arrow.ArrowRewrite;
import io.memtrace.agent.rewrite.Transformer;
import io.memtrace.internal.ledger.SpaceState;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolRewriteTest {
  @Test
  void aCopyWhoseLoaderHidesTheAgentMarksItsSpaceAsNotTracked() {
    ClassLoader hiding = new ClassLoader(null) {};
    String name = "org/apache/arrow/memory/BaseAllocator";

    new Transformer(List.of(new ArrowRewrite())).transform(hiding, name, null, null, new byte[0]);

    SpaceState state = SHARED.ledger().space("pool:arrow").state();
    assertThat(state != null && !state.isTracked()).isTrue();
  }
}
