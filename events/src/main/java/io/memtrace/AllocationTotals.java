package io.memtrace;

/**
 * What a {@link Traffic} saw in one space during its current interval.
 *
 * @param requests allocations that succeeded
 * @param frees frees of allocations that it saw
 * @param requestedBytes the size of those requests
 * @param freedBytes the size of those frees
 * @param initialLiveBytes what was live when the interval began
 * @param liveBytes what is live now
 * @param peakLiveBytes the most that was live at once
 * @param complete false once a release has failed, in this interval or an earlier one, or a report
 *     has been lost since the {@code Traffic} was made
 */
public record AllocationTotals(
    long requests,
    long frees,
    long requestedBytes,
    long freedBytes,
    long initialLiveBytes,
    long liveBytes,
    long peakLiveBytes,
    boolean complete) {}
