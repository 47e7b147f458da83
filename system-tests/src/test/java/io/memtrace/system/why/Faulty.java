package io.memtrace.system.why;

import io.memtrace.system.support.RawMemory;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.Deflater;

/**
 * Commits the faults that its arguments name, says "done", and waits for its input to close. With
 * {@code -Dcareful=true} it ends its deflaters and releases its buffers. It knows nothing of
 * memtrace.
 */
final class Faulty {
  private static final boolean CAREFUL = Boolean.getBoolean("careful");
  private static final List<Object> kept = new ArrayList<>();

  @SuppressWarnings("unused") // It keeps the compiler from leaving an allocation out.
  private static volatile Object garbage;

  private Faulty() {}

  public static void main(String[] faults) throws Exception {
    for (String fault : faults) {
      switch (fault) {
        case "deflaters" -> deflate();
        case "buffers" -> Netty.receive();
        case "copies" -> onThreads(8, Faulty::download);
        case "fragments" -> onThreads(8, Faulty::fragment);
        case "threads" -> onThreads(100, Faulty::fillStack);
        case "garbage" -> churn();
        default -> throw new IllegalArgumentException(fault);
      }
    }
    System.out.println("done");
    System.in.readAllBytes();
    System.exit(0);
  }

  private static void deflate() {
    for (int i = 0; i < 200; i++) {
      Deflater deflater = new Deflater();
      kept.add(deflater);
      if (CAREFUL) {
        deflater.end();
      }
    }
  }

  /** The threads take turns, and all stay alive. */
  private static void onThreads(int count, Callable<?> work) throws Exception {
    for (int i = 0; i < count; i++) {
      ExecutorService thread = Executors.newFixedThreadPool(1);
      kept.add(thread);
      thread.submit(work).get();
    }
  }

  private static int download() throws IOException {
    try (FileChannel sink = FileChannel.open(Path.of("/dev/null"), StandardOpenOption.WRITE)) {
      return sink.write(ByteBuffer.allocate(4 << 20));
    }
  }

  /** Frees 16 MiB between small blocks that stay, so that malloc cannot give the pages back. */
  private static int fragment() {
    long[] blocks = new long[256];
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = RawMemory.allocate(64 << 10);
      for (int offset = 0; offset < 64 << 10; offset += 4096) {
        RawMemory.put(blocks[i] + offset, 1);
      }
      RawMemory.allocate(2000);
    }
    for (long block : blocks) {
      RawMemory.free(block);
    }
    return 0;
  }

  @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
  private static int fillStack() {
    try {
      return fillStack() + 1;
    } catch (StackOverflowError full) {
      return 0;
    }
  }

  private static void churn() {
    for (int i = 0; i < 8000; i++) {
      garbage = new byte[64 << 10];
    }
  }

  /** A class of its own, so that the other faults need no Netty. */
  private static final class Netty {
    static void receive() {
      for (int i = 0; i < 500; i++) {
        ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer(64 << 10).writeZero(64 << 10);
        kept.add(buffer);
        if (CAREFUL) {
          buffer.release();
        }
      }
    }
  }
}
