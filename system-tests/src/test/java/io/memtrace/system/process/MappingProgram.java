package io.memtrace.system.process;

import static java.nio.channels.FileChannel.MapMode.READ_ONLY;

import io.memtrace.system.agent.Arenas;
import io.memtrace.system.support.RawMemory;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Maps files in the folder that it is given, and unmaps some of them in each way that there is. */
public final class MappingProgram {
  static final int TOUCHED = 3 << 20;
  static final int UNTOUCHED = 40_000_003;
  static final int SEGMENT = 700_001;
  static final int SMALL_FILES = 200;
  static final long TOO_MUCH = 1L << 40;
  static final String ODD_NAME = "twice <b>\u001b[2J #7";

  private static final List<Object> KEPT = new ArrayList<>();
  private static Path folder;

  public static void main(String[] args) throws Exception {
    folder = Path.of(args[0]);
    stepCollected();
    stepCleaned();
    stepClosed();
    stepRefused();
    stepTwice();
    stepUntouched();
    stepSegment();
    stepSmall();
  }

  static void stepCollected() throws Exception {
    map(sparse("collected", 50_001), 0, 50_001);
    while (ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .anyMatch(pool -> pool.getName().equals("mapped") && pool.getCount() > 0)) {
      System.gc();
      Thread.sleep(10);
    }
  }

  static void stepCleaned() throws IOException {
    MappedByteBuffer buffer = map(sparse("cleaned", 90_000), 4099, 60_001);
    RawMemory.clean(buffer);
    RawMemory.clean(buffer);
  }

  static void stepClosed() throws Exception {
    try (AutoCloseable arena = Arenas.confined()) {
      Arenas.map(arena, sparse("closed", 80_001), 80_001);
    }
  }

  /** It maps until the addresses run out. */
  static void stepRefused() throws Exception {
    Path file = sparse("refused", TOO_MUCH);
    try (AutoCloseable arena = Arenas.confined()) {
      while (true) {
        Arenas.map(arena, file, TOO_MUCH);
      }
    } catch (InvocationTargetException refused) {
      System.out.println(refused.getCause());
    } finally {
      Files.delete(file);
    }
  }

  static void stepTwice() throws IOException {
    Path file = Files.write(folder.resolve(ODD_NAME), new byte[TOUCHED]);
    KEPT.add(map(file, 0, TOUCHED).load());
    KEPT.add(map(file, 0, TOUCHED).load());
  }

  static void stepUntouched() throws IOException {
    KEPT.add(map(sparse("untouched", UNTOUCHED + 5000), 5000, UNTOUCHED));
  }

  static void stepSegment() throws Exception {
    KEPT.add(Arenas.map(Arenas.confined(), sparse("segment", SEGMENT), SEGMENT));
  }

  static void stepSmall() throws IOException {
    for (int i = 0; i < SMALL_FILES; i++) {
      KEPT.add(map(sparse("small" + i, 11), 0, 11));
    }
  }

  private static MappedByteBuffer map(Path file, long from, int bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(READ_ONLY, from, bytes);
    }
  }

  private static Path sparse(String name, long bytes) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
      file.setLength(bytes);
    }
    return folder.resolve(name);
  }
}
