package io.memtrace.internal.jfr;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Tells this ledger from any other, in this JVM or another.
 *
 * @param copy which copy of the library in this JVM it is, from 0
 * @param claim the interned string that reserves that number for as long as it is held
 * @param ledger a random id, since every container's process is number 1
 * @param host the machine's or the container's name; empty if it cannot be told
 */
record Identity(int copy, String claim, long ledger, long pid, long startedMillis, String host) {
  /** Each copy's event numbers have a range of this many bits. */
  private static final int RANGE_BITS = 48;

  /** The string table is the one thing that all class loaders share and no application sees. */
  @SuppressWarnings("ReferenceEquality")
  static Identity claim(long startedMillis) {
    for (int copy = 0; ; copy++) {
      String claim = "io.memtrace.copy.".concat(Integer.toString(copy));
      if (claim.intern() == claim) {
        long ledger = ThreadLocalRandom.current().nextLong() ^ System.nanoTime();
        return new Identity(
            copy, claim, ledger, ProcessHandle.current().pid(), startedMillis, hostName());
      }
    }
  }

  /** {@code InetAddress} would ask the name server, and read the program's properties too early. */
  private static String hostName() {
    try (InputStream in = new FileInputStream("/proc/sys/kernel/hostname")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException | SecurityException notLinux) {
      return "";
    }
  }

  long origin() {
    return (long) copy << RANGE_BITS;
  }
}
