package io.memtrace;

import io.memtrace.internal.bridge.Misuse;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import io.memtrace.internal.snapshot.SpaceSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who held what when {@link Memtrace#snapshot} was called. It never changes, and any thread may
 * read it. The program went on meanwhile, so each path's figures are true at a moment of their own.
 */
public final class Snapshot {
  private final @Nullable LedgerSnapshot ledger;

  Snapshot(@Nullable LedgerSnapshot ledger) {
    this.ledger = ledger;
  }

  /**
   * Tells whether the library counts anything.
   *
   * @return false under {@code -Dmemtrace.enabled=false}, where every figure here is 0
   */
  public boolean isEnabled() {
    return ledger != null;
  }

  /**
   * Returns the spaces that the agent counts by itself, whether or not they were used. In any
   * other, a 0 means only that the program reported nothing.
   *
   * @return them by name; none without the agent. GPU spaces are not among them
   */
  public List<Space> coveredSpaces() {
    return ledger == null ? List.of() : ledger.covered().stream().map(Space::named).toList();
  }

  /**
   * Returns the spaces in which anything was ever allocated or refused.
   *
   * @return them by name
   */
  public List<Space> spaces() {
    return all().stream()
        .filter(space -> space.allocations() > 0 || space.failedAllocations() > 0)
        .map(space -> Space.named(space.name()))
        .toList();
  }

  /**
   * Returns what is held in a space.
   *
   * @param space any space
   * @return the bytes that were allocated and not yet freed
   */
  public long liveBytes(Space space) {
    SpaceSnapshot found = find(space);
    return found == null ? 0 : found.liveBytes();
  }

  /**
   * Tells whether a space's figures are exact.
   *
   * @param space any space
   * @return false if a report was lost to a full heap or stack, or the agent missed calls there
   */
  public boolean isComplete(Space space) {
    SpaceSnapshot found = find(space);
    return ledger != null && ledger.lostReports() == 0 && (found == null || found.faults() == 0);
  }

  /**
   * Returns who holds a space's memory.
   *
   * @param space any space
   * @return one holder for each path and site, largest first. They add up to {@link #liveBytes}
   */
  public List<Holder> holders(Space space) {
    SpaceSnapshot found = find(space);
    return found == null ? List.of() : found.bySite().stream().map(Holder::new).toList();
  }

  private @Nullable SpaceSnapshot find(Space space) {
    if (!Misuse.given(space, "space")) {
      return null;
    }
    String name = space.toString();
    return all().stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  private List<SpaceSnapshot> all() {
    return ledger == null ? List.of() : ledger.spaces();
  }
}
