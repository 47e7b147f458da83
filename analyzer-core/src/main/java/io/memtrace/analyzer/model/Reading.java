package io.memtrace.analyzer.model;

import java.util.List;
import java.util.Locale;

/** What the operating system, the driver and the JVM said as a block began and ended, in bytes. */
public enum Reading {
  /** The process's peak resident size at the end. */
  CPU_HWM,
  /** How far that peak rose. */
  CPU_DELTA,
  /** The device's total minus free memory at the end. */
  GPU_USAGE,
  /** Its change, signed. */
  GPU_DELTA,
  /** Heap bytes that the block's own thread allocated. */
  HEAP_ALLOCATED;

  public static final List<Reading> ALL = List.of(values());

  private final String key = name().toLowerCase(Locale.ROOT);

  /** Its name in JSON and on the command line. */
  @Override
  public String toString() {
    return key;
  }
}
