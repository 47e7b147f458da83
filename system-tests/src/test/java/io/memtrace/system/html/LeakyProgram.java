package io.memtrace.system.html;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Fills a large cache, leaks less than that, and at last asks for too much. It needs the agent. */
public final class LeakyProgram {
  static final String FILE = "<b>index.bin";
  private static final int MIB = 1 << 20;
  private static final List<Object> KEPT = new ArrayList<>();

  private LeakyProgram() {}

  /** Takes a folder. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    map(Path.of(arguments[0], FILE));
    keep(PooledByteBufAllocator.DEFAULT.directBuffer(2 * MIB));
    fillCache(550);
    for (int round = 0; round < 320; round++) {
      forget();
      Thread.sleep(5);
    }
    try {
      KEPT.add(ByteBuffer.allocateDirect(2000 * MIB));
    } catch (OutOfMemoryError expected) {
      System.out.println(expected.getMessage());
    }
  }

  private static void map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(Files.write(file, new byte[3 * MIB]))) {
      MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      KEPT.add(mapped.load());
    }
  }

  private static void keep(ByteBuf buffer) {
    KEPT.add(buffer.retain());
  }

  /** It allocates from deeper than a site's stack goes. */
  private static void fillCache(int levels) {
    if (levels > 0) {
      fillCache(levels - 1);
    } else {
      KEPT.add(ByteBuffer.allocateDirect(48 * MIB));
    }
  }

  private static void forget() {
    KEPT.add(ByteBuffer.allocateDirect(MIB / 16));
  }
}
