package io.memtrace.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StripedRowTest {
  private static final class Counting implements EventSequence {
    private final AtomicLong last = new AtomicLong();

    @Override
    public long take(Kind kind) {
      return take();
    }

    @Override
    public long take() {
      return last.incrementAndGet();
    }
  }

  private final Ledger ledger = new Ledger(new ArrayList<Named>()::add);
  private final Account owner = ledger.account(ledger.path(null, "owner"), ledger.space("host"));
  private final Account other = ledger.account(ledger.path(null, "other"), owner.space());
  private final Counting sequence = new Counting();

  @Test
  void aBalanceHasExactlyTheChangesWithLowerNumbers() {
    int pairs = 50_000;
    CompletableFuture<?> all =
        CompletableFuture.allOf(
            IntStream.range(0, 4)
                .mapToObj(
                    lane ->
                        CompletableFuture.runAsync(
                            () -> allocateAndFree(lane, pairs), task -> new Thread(task).start()))
                .toArray(CompletableFuture[]::new));

    for (long balances = 1; !all.isDone(); balances++) {
      Account.Balance now = owner.balance(sequence);
      assertThat(now.allocations() + now.frees()).isEqualTo(now.number() - balances);
      assertThat(now.liveBytes()).isEqualTo(7 * (now.allocations() - now.frees()));
      owner.spread();
    }

    all.join();
    assertThat(owner.current())
        .isEqualTo(
            new Account.Balance(0, 0, 0, 4L * pairs, 28L * pairs, 4L * pairs, 28L * pairs, 0, 0));
  }

  @Test
  void aClaimFromBeforeTheSpreadIsFreedOnAnotherPathsStripe() {
    Account.Claim early = allocate(0, 11);
    owner.spread();
    other.spread();
    allocate(1, 13);

    other.free(early, other.stripe(1), sequence);

    assertThat(owner.stripe(0)).isNotIn(owner.first, owner.stripe(1));
    assertThat(owner.current()).isEqualTo(new Account.Balance(0, 1, 13, 2, 24, 0, 0, 0, 0));
    assertThat(other.current()).isEqualTo(new Account.Balance(0, 0, 0, 0, 0, 1, 11, 0, 0));
    assertThat(owner.space().roughLiveBytes()).isEqualTo(13);
    assertThat(owner.free(early, sequence)).isEqualTo(Account.ALREADY_FREED);
  }

  @Test
  void aChangeOnAnyStripeIsDueUntilABalanceIsWritten() {
    owner.spread();
    List<Boolean> due = new ArrayList<>(List.of(owner.hasChanged()));
    allocate(1, 13);
    owner.current();
    due.add(owner.hasChanged());
    owner.balance(sequence);
    due.add(owner.hasChanged());

    assertThat(due).containsExactly(false, true, false);
  }

  private void allocateAndFree(int lane, int pairs) {
    for (int i = 0; i < pairs; i++) {
      owner.free(allocate(lane, 7), sequence);
    }
  }

  private Account.Claim allocate(int lane, long bytes) {
    Account.Claim claim = new Account.Claim(owner.stripe(lane), bytes);
    owner.allocate(claim, sequence);
    return claim;
  }
}
