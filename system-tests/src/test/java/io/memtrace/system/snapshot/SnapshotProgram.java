package io.memtrace.system.snapshot;

import io.memtrace.Holder;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Snapshot;
import io.memtrace.Space;
import io.memtrace.system.support.RawMemory;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** Holds memory of several kinds, and prints what a snapshot and the MXBean say of it. */
public final class SnapshotProgram {
  private static final Space OWN = Space.named("own");
  private static final List<Object> KEPT = new ArrayList<>();

  private SnapshotProgram() {}

  public static void main(String[] arguments) throws JMException {
    try (Scope outer = Memtrace.scope("cache");
        Scope inner = Memtrace.scope("fill")) {
      fill();
    }
    if (arguments.length > 0) {
      try (Scope busy = Memtrace.scope("busy")) {
        churn();
      }
    }

    Snapshot snapshot = Memtrace.snapshot();
    Memtrace.allocated(OWN, 5);
    System.out.println(
        "enabled " + snapshot.isEnabled() + ", complete " + snapshot.isComplete(OWN));
    System.out.println("covered " + snapshot.coveredSpaces());
    System.out.println("own " + snapshot.liveBytes(OWN));
    for (Space space : snapshot.spaces()) {
      snapshot.holders(space).forEach(holder -> System.out.println(space + " " + holder));
    }

    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("io.memtrace:type=Ledger");
    if (server.isRegistered(name)) {
      for (CompositeData holder : (CompositeData[]) server.getAttribute(name, "Holders")) {
        System.out.println(
            "bean " + List.of(holder.getAll(new String[] {"space", "path", "liveBytes"})));
      }
    }
  }

  private static void fill() {
    for (int bytes : new int[] {700, 11}) {
      Memtrace.allocated(OWN, bytes);
    }
    KEPT.add(ByteBuffer.allocateDirect(40_009));
    KEPT.add(new Deflater());
  }

  /** Keeps one small block, and then allocates cleanly until that block's site is an estimate. */
  private static void churn() {
    RawMemory.allocate(8);
    do {
      for (int i = 0; i < 50_000; i++) {
        RawMemory.free(RawMemory.allocate(64));
      }
    } while (Memtrace.snapshot().holders(Space.HOST).stream().noneMatch(Holder::isEstimated));
    KEPT.add(ByteBuffer.allocateDirect(1_048_577));
  }
}
