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
    Account.Claim claim = new Account.Claim(owner.first, 1);

    for (ThrowingCallable change :
        List.<ThrowingCallable>of(
            () -> owner.allocate(claim, sequence),
            () -> owner.free(claim, sequence),
            () -> site.free(claim, site.first, sequence),
            () -> owner.fail(claim, sequence),
            () -> owner.balance(sequence),
            () -> path.balance(sequence),
            () -> owner.fail(null, sequence),
            () -> path.call(path.first, sequence),
            () -> path.copy(0, 1, sequence))) {
      assertThatThrownBy(change).isInstanceOf(OutOfMemoryError.class);
      assertThat(List.of(path, owner, site))
          .allMatch(row -> row.locked == 0 && row.first.locked == 0);
    }
  }
}
