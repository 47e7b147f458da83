package io.memtrace.system.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.system.support.RawMemory;
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.zip.Deflater;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * Its threads allocate in every space and free each other's memory, until it is told to {@code
 * settle}. Then it frees all that, and leaks known sizes. It knows nothing of memtrace.
 */
final class BusyProgram {
  private static final List<ByteBufAllocator> NETTY =
      List.of(
          new PooledByteBufAllocator(true),
          new AdaptiveByteBufAllocator(),
          new UnpooledByteBufAllocator(true));
  private static final BufferAllocator ARROW = new RootAllocator();

  private static final List<Object> kept = new ArrayList<>();
  private static final AtomicReferenceArray<Runnable> frees = new AtomicReferenceArray<>(64);
  private static volatile boolean settling;

  private final FileChannel file;

  /** Each allocates, and returns the free. */
  private final List<IntFunction<Runnable>> kinds = new ArrayList<>();

  private BusyProgram(FileChannel file) {
    this.file = file;
    kinds.add(
        size -> {
          long address = RawMemory.reallocate(RawMemory.allocate(8), size);
          return () -> RawMemory.free(address);
        });
    kinds.add(size -> cleaning(ByteBuffer.allocateDirect(size)));
    kinds.add(size -> cleaning(map(size)));
    kinds.add(size -> new Deflater()::end);
    kinds.add(size -> ARROW.buffer(size)::close);
    for (ByteBufAllocator allocator : NETTY) {
      kinds.add(
          size -> {
            ByteBuf buffer = allocator.directBuffer(8).capacity(size);
            ByteBuf slice = buffer.retainedSlice(0, 1);
            buffer.release();
            return slice::release;
          });
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    FileChannel file = FileChannel.open(Files.write(Path.of(args[0]), new byte[1 << 16]));
    BusyProgram program = new BusyProgram(file);
    List<Runnable> old = program.kinds.stream().map(kind -> kind.apply(50_000)).toList();
    List<Thread> workers = List.of(program.worker(1), program.worker(2), program.worker(3));
    System.out.println("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    input.readLine();
    settling = true;
    for (Thread worker : workers) {
      worker.join();
    }
    for (int slot = 0; slot < frees.length(); slot++) {
      swap(slot, null);
    }
    old.forEach(Runnable::run);
    program.leak();
    System.out.println("settled");
    input.readLine();
  }

  private Thread worker(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Thread thread =
        new Thread(
            () -> {
              for (int turn = 0; !settling; turn++) {
                churn(random);
                // This leaves the tests beside it some of the machine.
                LockSupport.parkNanos(turn % 16 == 0 ? 2_000_000 : 0);
              }
            });
    thread.start();
    return thread;
  }

  void churn(SplittableRandom random) {
    IntFunction<Runnable> kind = kinds.get(random.nextInt(kinds.size()));
    swap(random.nextInt(frees.length()), kind.apply(random.nextInt(16, 9000)));
  }

  void leak() {
    RawMemory.allocate(1001);
    kept.add(ByteBuffer.allocateDirect(20_000));
    kept.add(map(30_003));
    kept.add(new Deflater());
    for (ByteBufAllocator allocator : NETTY) {
      ByteBuf buffer = allocator.directBuffer(4001);
      keep(buffer.slice());
      buffer.release();
    }
    BufferAllocator query = ARROW.newChildAllocator("query", 0, Long.MAX_VALUE);
    try (ArrowBuf buffer = ARROW.buffer(8192)) {
      kept.add(buffer.getReferenceManager().transferOwnership(buffer, query));
    }
  }

  private static void keep(ByteBuf view) {
    kept.add(view.retain());
  }

  private ByteBuffer map(int size) {
    try {
      return file.map(FileChannel.MapMode.READ_ONLY, 0, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Runnable cleaning(ByteBuffer buffer) {
    return () -> RawMemory.clean(buffer);
  }

  private static void swap(int slot, Runnable free) {
    Runnable earlier = frees.getAndSet(slot, free);
    if (earlier != null) {
      earlier.run();
    }
  }
}
