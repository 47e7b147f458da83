package io.memtrace.internal.ledger;

/** The per-call events, each of which a recording can turn off. */
public enum Kind {
  SCOPE_BEGIN,
  SCOPE_END,
  ALLOCATION,
  ALLOCATION_FAILED,
  FREE,
  FREE_FAILED,
  COPY
}
