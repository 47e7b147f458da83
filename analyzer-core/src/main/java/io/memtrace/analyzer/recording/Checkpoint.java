package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.jfr.Header;
import io.memtrace.analyzer.jfr.Struct;
import org.jspecify.annotations.Nullable;

/** What the first pass needs of a checkpoint: whose it is, and where a replay can start and end. */
record Checkpoint(
    long number,
    long time,
    int formatVersion,
    long ledger,
    long pid,
    long ledgerStartMillis,
    boolean whole,
    boolean closing,
    long balances,
    @Nullable String host) {
  static final int NEWEST_FORMAT = 2;

  static Checkpoint of(Struct event, Header header) {
    return new Checkpoint(
        event.number("number"),
        header.nanosAt(event.number("startTime")),
        (int) event.number("formatVersion"),
        event.number("ledger"),
        event.number("pid"),
        event.number("ledgerStart"),
        event.flag("whole"),
        event.flag("closing"),
        event.number("balances"),
        SerialText.of(event, "host"));
  }

  /** Whether the library had not been called yet. */
  boolean empty() {
    return whole && balances == 0;
  }

  boolean isNewer() {
    return formatVersion > NEWEST_FORMAT;
  }

  int copy() {
    return (int) (number >>> Event.RANGE_BITS);
  }
}
