package io.memtrace.internal.guard;

/**
 * Knows whether it is safe for one thread to report. Only that thread touches it. The fields are
 * open so that a {@code finally} block can restore them with no call, which could overflow.
 *
 * <p>Suppose that writing an event makes JFR load a class, and another agent's transformer
 * allocates a buffer for that. If the event is memtrace's, the thread is {@link #busy}, and the
 * allocation is dropped and counted. If it is the program's, the thread is only {@link
 * #transforming}: the ledger takes the allocation, but an event now would land inside the other.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public class Guard extends LeadingPadding {
  /** The thread is inside a report or a checkpoint, where it may hold one of memtrace's locks. */
  public boolean busy;

  /** How many class transformers the thread is inside. Only the agent can tell. */
  public int transforming;

  /**
   * Begins a report, which ends by clearing {@link #busy}.
   *
   * @return false if the report must be dropped, which has then been counted
   */
  public final boolean enter() {
    if (busy) {
      Losses.count++;
      return false;
    }
    busy = true;
    return true;
  }

  /**
   * Whether an event that a recording wants may be written. If not, it is counted as lost. It
   * throws if the stack is nearly full.
   */
  public final boolean mayWrite() {
    if (transforming > 0) {
      Losses.count++;
      return false;
    }
    StackMargin.require();
    return true;
  }
}
