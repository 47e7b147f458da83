package io.memtrace.junit.examples;

import io.memtrace.Space;

final class Slabs {
  /** Memory that is reported through the library, so that no collection frees it. */
  static final Space SLABS = Space.named("slabs");

  private Slabs() {}
}
