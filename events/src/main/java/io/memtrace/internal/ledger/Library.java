package io.memtrace.internal.ledger;

/** A native library that holds memory. */
public record Library(int id, String label) implements Named {}
