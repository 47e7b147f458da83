package io.memtrace;

import io.memtrace.internal.bridge.Misuse;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.bridge.TrafficCounters;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Counts allocations, frees and copies in the running program, with no recording.
 *
 * <pre>{@code
 * Traffic traffic = new Traffic();
 * try (Observation observing = traffic.observe()) {
 *   stepper.step();
 * }
 * assertEquals(0, traffic.allocations(Space.device(0)).requests());
 * }</pre>
 *
 * <p>A free goes to the {@code Traffic} that saw the allocation, whenever and wherever it happens.
 * Memory allocated outside an observation never joins one later.
 */
public final class Traffic {
  private final TrafficCounters counters = new TrafficCounters();

  /** Starts with all counters at zero. */
  public Traffic() {}

  /**
   * Counts what the calling thread, and the tasks that it wraps, do from now on. Only the innermost
   * observation counts. Several threads may observe into one {@code Traffic}.
   *
   * @return the observation, to be closed on this thread
   */
  public Observation observe() {
    return new Observation(Tracker.observe(counters));
  }

  /**
   * Hides what the calling thread does from the observations around it. A recording still sees it.
   *
   * @return the pause, to be closed on this thread
   */
  public static Observation pause() {
    return new Observation(Tracker.observe(null));
  }

  /**
   * Returns the totals of one space.
   *
   * @param space the space
   * @return its totals, all zero if nothing was seen there
   */
  public AllocationTotals allocations(Space space) {
    TrafficCounters.Counts counts =
        Misuse.given(space, "space") ? counters.counts(space.key()) : new TrafficCounters.Counts();
    return new AllocationTotals(
        counts.requests(),
        counts.frees(),
        counts.requestedBytes(),
        counts.freedBytes(),
        counts.initialLiveBytes(),
        counts.liveBytes(),
        counts.peakLiveBytes(),
        counts.complete());
  }

  /**
   * Returns the spaces in which an allocation was seen.
   *
   * @return an unmodifiable snapshot, in order of first use
   */
  public Set<Space> spaces() {
    Set<Space> spaces = new LinkedHashSet<>();
    for (String name : counters.spaceNames()) {
      spaces.add(Space.named(name));
    }
    return Collections.unmodifiableSet(spaces);
  }

  /**
   * Returns the copies in one direction.
   *
   * @param direction the direction
   * @return their totals
   */
  public CopyTotals copies(Direction direction) {
    if (!Misuse.given(direction, "direction")) {
      return new CopyTotals(0, 0);
    }
    TrafficCounters.Copies copies = counters.copies(direction.code());
    return new CopyTotals(copies.calls(), copies.bytes());
  }

  /** Clears the request, free and copy counters. What is live becomes the new initial and peak. */
  public void resetInterval() {
    counters.resetInterval();
  }
}
