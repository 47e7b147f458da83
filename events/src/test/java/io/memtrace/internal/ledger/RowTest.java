package io.memtrace.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class RowTest {
  /** Taking the first number loads a class, which a JVM can refuse. */
  private static final class Failing implements EventSequence {
    @Override
    public long take(Kind kind) {
      return take();
    }

    @Override
    public long take() {
      throw new OutOfMemoryError("Metaspace");
    }
  }

  @Test
  void anErrorUnderTheLockLeavesNoRowLocked() {
    Ledger ledger = new Ledger(new ArrayList<Named>()::add);
    PathNode path = ledger.path(null, "owner");
    Account owner = ledger.account(path, ledger.space("host"));
    Account site = ledger.account(ledger.unscoped(), owner.space());
    EventSequence sequence = new Failing();

    for (ThrowingCallable change :
        List.<ThrowingCallable>of(
            () -> owner.allocate(1, sequence),
            () -> site.free(new Account.Claim(owner, 1), sequence),
            () -> owner.fail(null, sequence),
            () -> path.call(sequence),
            () -> path.copy(0, 1, sequence))) {
      assertThatThrownBy(change).isInstanceOf(OutOfMemoryError.class);
      assertThat(List.of(path.locked, owner.locked, site.locked)).containsOnly(0);
    }
  }
}
