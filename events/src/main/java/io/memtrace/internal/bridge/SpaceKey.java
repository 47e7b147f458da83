package io.memtrace.internal.bridge;

import io.memtrace.internal.journal.SequencedLedger;
import io.memtrace.internal.ledger.Labels;
import io.memtrace.internal.ledger.SpaceSlot;
import org.jspecify.annotations.Nullable;

/** A space's name. It takes a slot in the ledger only once something is reported there. */
public final class SpaceKey {
  private final String name;
  private @Nullable SpaceSlot slot;

  public SpaceKey(@Nullable String name) {
    this.name = Labels.cut(Misuse.label(name));
  }

  public String name() {
    return name;
  }

  SpaceSlot slot() {
    SpaceSlot known = slot;
    if (known == null) {
      known = SequencedLedger.SHARED.ledger().space(name);
      slot = known;
    }
    return known;
  }
}
