package io.memtrace.system.html;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.system.support.RawMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import jdk.jfr.Recording;

/** The programs whose pages are tested. */
public final class Scenes {
  static final String MARKUP =
      "</script><img src=//example.invalid/x onerror=confirm(1)>{{data}}$1";
  static final int TENANTS = 150;
  static final int TABLES = 200;
  static final int SPACES = 100;
  static final int ROUNDS = 2500;
  static final long SPIKE = 1L << 50;
  private static final long MIB = 1 << 20;
  private static final long TOUCHED = 100 * MIB;

  private Scenes() {}

  /** Takes the name of a scene. The interrupted one also takes a folder for its recordings. */
  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "query" -> query();
      case "scopes" -> scopes();
      case "request" -> request();
      case "drip" -> drip();
      case "wide" -> wide();
      case "noisy" -> noisy();
      case "deep" -> deep();
      default -> interrupted(Path.of(arguments[1]));
    }
  }

  /** On the device: 70, then 90 with a failure, then 70, a spike of 170, and 70 again. */
  private static void query() throws InterruptedException {
    Space device = Space.device(0);
    try (Scope query = Memtrace.scope("query")) {
      hold("join", device, 70 * MIB);
      hold(MARKUP, Space.named("<b>constructor</b>"), 5);
      hold("read", Space.HOST, 3 * MIB);
      pause();
      Allocation sorted = hold("sort", device, 20 * MIB);
      try (Scope scan = Memtrace.scope("scan")) {
        Memtrace.copied(Direction.HOST_TO_DEVICE, 2 * MIB);
        Memtrace.copied(Direction.HOST_TO_DEVICE, 2 * MIB);
        Memtrace.copied(Direction.DEVICE_TO_HOST, 512);
        pause();
        Memtrace.allocationFailed(device, 200 * MIB);
      } finally {
        sorted.release();
      }
      pause();
      hold("spill", device, 100 * MIB).release();
      pause();
    }
  }

  /** The peak of 40 comes first, and an allocation fails while it lasts. Then 10 are left. */
  private static void request() throws InterruptedException {
    try (Scope request = Memtrace.scope("request")) {
      hold("parse", Space.HOST, 10 * MIB);
      pause();
      Allocation retried = hold("retry", Space.HOST, 30 * MIB);
      pause();
      Memtrace.allocationFailed(Space.HOST, 500 * MIB);
      pause();
      retried.release();
      touchBriefly();
      pause();
    }
    hold("retry", Space.device(0), MIB);
  }

  /** Raises the peak of resident size, for too short a time to be read. */
  private static void touchBriefly() {
    long address = RawMemory.allocate(TOUCHED);
    for (long page = 0; page < TOUCHED; page += 4096) {
      RawMemory.put(address + page, 1);
    }
    RawMemory.free(address);
  }

  /** Two caches fill at once, and then a leak that stays far smaller goes on to the end. */
  private static void drip() throws InterruptedException {
    hold("cache", Space.HOST, 4 * MIB);
    hold("pool", Space.HOST, 2 * MIB);
    for (int round = 0; round < 200; round++) {
      hold("retry", Space.HOST, 4096);
      Thread.sleep(5);
    }
  }

  private static void scopes() {
    try (Scope run = Memtrace.scope("run");
        Scope fill = Memtrace.scope("fill")) {
      System.out.println(new byte[8 << 20].length);
    }
  }

  /**
   * 30,000 paths with labels that do not compress. Table t of a tenant ends with 2,000 + t bytes.
   */
  private static void wide() {
    Allocation[] held = new Allocation[TENANTS * TABLES];
    for (int round = 0; round < 2; round++) {
      Random labels = new Random(1);
      for (int i = 0; i < held.length; i++) {
        try (Scope tenant = Memtrace.scope("tenant " + i / TABLES)) {
          if (round > 0) {
            held[i].release();
          }
          String label = "t" + i + "-" + Long.toHexString(labels.nextLong());
          held[i] = hold(label, Space.HOST, 1000 * (round + 1) + i % TABLES);
        }
      }
    }
  }

  /** Many spaces whose curves do not compress, each with one spike. */
  private static void noisy() {
    Random sizes = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      for (int space = 0; space < SPACES; space++) {
        long bytes = round == 17 * space ? SPIKE : sizes.nextLong(SPIKE);
        Memtrace.allocated(Space.named("space " + space), bytes).release();
      }
    }
  }

  /** 2,048 call stacks that part at their start, and so make over 70,000 frames. */
  private static void deep() {
    for (int way = 0; way < 2048; way++) {
      descend(way, 48);
    }
    hold("large", Space.HOST, 6 * MIB);
  }

  private static void descend(int way, int levels) {
    if (levels == 0) {
      hold("small", Space.HOST, 1024);
    } else if (way % 2 == 0) {
      descend(way / 2, levels - 1);
    } else {
      turn(way / 2, levels - 1);
    }
  }

  private static void turn(int way, int levels) {
    descend(way, levels);
  }

  /** Two recordings with an allocation between them. */
  private static void interrupted(Path folder) throws IOException, InterruptedException {
    for (String name : new String[] {"before", "after"}) {
      try (Recording recording = new Recording()) {
        recording.start();
        hold(name, Space.HOST, 100);
        recording.stop();
        recording.dump(Files.createDirectories(folder).resolve(name + ".jfr"));
      }
      hold("unseen", Space.HOST, 1000);
      pause();
    }
  }

  private static Allocation hold(String label, Space space, long bytes) {
    try (Scope scope = Memtrace.scope(label)) {
      return Memtrace.allocated(space, bytes);
    }
  }

  /** Gives a state some width on the timeline. */
  private static void pause() throws InterruptedException {
    Thread.sleep(100);
  }
}
