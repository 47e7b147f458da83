package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.model.ScopePath;
import java.util.Map;

/**
 * One execution of a scope, once it has ended or the window has closed.
 *
 * @param id unique in its process. Among blocks that began in the window, ids rise
 * @param parentId of the block that was current when it began, or 0
 * @param serial counts the blocks begun in the window, from 1. It is 0 for one that began before,
 *     which has times and readings alone
 * @param thread where it began or, if that was before the window, where it ended
 * @param start when it began, or {@link #UNKNOWN_TIME}
 * @param end when it ended or, if it never did, when the window closes
 * @param spaces by name, for the spaces in which it allocated or freed
 */
public record Block(
    long id,
    long parentId,
    long serial,
    ScopePath path,
    RecordedThread thread,
    long start,
    long end,
    boolean ended,
    Map<String, MeasuredValues<Figure>> spaces,
    Copies copies,
    MeasuredValues<Reading> readings) {
  /** Stands for a beginning that no recording saw. */
  public static final long UNKNOWN_TIME = -1;

  /** Whether its beginning is in the window. */
  public boolean began() {
    return serial != 0;
  }
}
