package io.memtrace.analyzer.trace;

import org.jspecify.annotations.Nullable;

/**
 * A view of the event that is being replayed. It moves on to the next one, so do not keep it. Each
 * accessor names the kinds that have it; {@code docs/events.md} gives the meanings.
 */
public final class Event {
  static final int START = 0;
  static final int DURATION = 1;
  static final int THREAD = 2;
  static final int STACK = 3;
  static final int NUMBER = 4;
  static final int OWN = 5;

  private static final int DEVICE_AFTER = 8;

  private final Batch batch;
  private final long[] fields;
  private int index;
  private int own;

  Event(Batch batch) {
    this.batch = batch;
    this.fields = batch.rows.fields();
  }

  void moveTo(int position) {
    index = position;
    own = batch.rows.start(position) + OWN;
  }

  public EventKind kind() {
    return EventKind.of(batch.rows, index);
  }

  /** Nanoseconds since the epoch. It never falls from one event to the next. */
  public long time() {
    return batch.times[index];
  }

  public long number() {
    return fields[own - OWN + NUMBER];
  }

  /** How many events its ledger numbered before it, in any recording. */
  public long eventsBefore() {
    return Math.max(0, (number() & ((1L << Checkpoint.RANGE_BITS) - 1)) - 1);
  }

  /** The thread, if {@link Detail#THREADS} was asked for. */
  public RecordedThread thread() {
    RecordedThread thread = batch.threads[index];
    return thread != null ? thread : RecordedThread.UNKNOWN;
  }

  /** An allocation's call stack, if {@link Detail#STACKS} was asked for and one was recorded. */
  public @Nullable CallStack stack() {
    return batch.stacks[index];
  }

  /** All but a checkpoint. For a failed free it is the owner's. */
  public int path() {
    return (int) fields[own];
  }

  /** Scopes, allocations, frees and copies. For a scope's end it is the block that ends. */
  public long block() {
    return fields[own + 1];
  }

  /** Allocations, frees and balances. */
  public int space() {
    return (int) fields[own + 2];
  }

  /** Allocations, frees and copies. */
  public long bytes() {
    return fields[own + 3];
  }

  /** Copies. */
  public int direction() {
    return (int) fields[own + 2];
  }

  /** Frees: the number of the allocation, or 0. */
  public long allocation() {
    return fields[own + 4];
  }

  /** Frees. */
  public int ownerPath() {
    return (int) fields[own + 5];
  }

  /** Frees. */
  public long ownerBlock() {
    return fields[own + 6];
  }

  /** A scope's beginning and end. */
  public long parent() {
    return fields[own + 2];
  }

  /** A scope's end: when it began, or -1 if that was not recorded. */
  public long beganAt() {
    return fields[own + 3] != 0 ? fields[own - OWN + START] : -1;
  }

  /** A scope's end. */
  public boolean misused() {
    return fields[own + 4] != 0;
  }

  /** A scope's end: what was read at its two ends, or null if nothing was. */
  public @Nullable Probed probed() {
    long bits = fields[own + 5];
    if (bits == 0) {
      return null;
    }
    return new Probed(
        (bits & 1) != 0 ? fields[own + 6] : Probed.UNREAD,
        (bits & 2) != 0 ? fields[own + 7] : Probed.UNREAD,
        (bits & 4) != 0 ? fields[own + 9] : Probed.UNREAD,
        (bits & DEVICE_AFTER) != 0 ? fields[own + 10] : Probed.UNREAD,
        (bits & 16) != 0 ? fields[own + 11] : Probed.UNREAD);
  }

  /** A scope's end: the usage of its thread's device, or null if that was not read. */
  public @Nullable Gauge deviceUsage() {
    return (fields[own + 5] & DEVICE_AFTER) == 0
        ? null
        : Gauges.deviceUsage(fields[own + 8], time(), fields[own + 10]);
  }

  /** Checkpoints: whether every per-call event was on. */
  public boolean full() {
    return fields[own] != 0;
  }

  /** Checkpoints: whether it lists every balance. */
  public boolean whole() {
    return fields[own + 1] != 0;
  }

  /** Checkpoints: how many balances follow. */
  public long balances() {
    return fields[own + 2];
  }

  /** Checkpoints: the number of the one before, or 0. */
  public long previousCheckpoint() {
    return fields[own + 3];
  }

  /** Checkpoints: how many reports the library has failed to record since its ledger began. */
  public long lostReports() {
    return fields[own + 4];
  }

  /** Balances: the number of their checkpoint. */
  public long checkpoint() {
    return fields[own + 1];
  }

  /** Balances of a path and a space. */
  public Balance balance() {
    return new Balance(
        fields[own + 3],
        fields[own + 4],
        fields[own + 5],
        fields[own + 6],
        fields[own + 7],
        fields[own + 8],
        fields[own + 9],
        fields[own + 10]);
  }

  /** A path's balance: its calls, then the calls and the bytes of copies in each direction. */
  public long pathTotal(int position) {
    return fields[own + 2 + position];
  }
}
