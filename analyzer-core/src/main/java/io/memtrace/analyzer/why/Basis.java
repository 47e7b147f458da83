package io.memtrace.analyzer.why;

/** What the bytes of a finding rest on. */
public enum Basis {
  /** The kernel's count of pages in memory. */
  RESIDENT,
  /** The exact sizes that were asked for. */
  ASKED,
  /** An estimate of those from a sample of the allocations. */
  SAMPLED,
  /** What the JVM has committed or used, which stands in for the resident size. */
  COMMITTED,
  /** A bound: the true figure may be far lower. */
  AT_MOST;

  public boolean isEstimate() {
    return this != RESIDENT && this != ASKED;
  }

  /** What text puts before a figure that is not exact. */
  public String mark() {
    return this == AT_MOST ? "≤" : isEstimate() ? "~" : "";
  }
}
