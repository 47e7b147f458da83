package io.memtrace.system.harm;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.cuda.TracedDriver;
import io.memtrace.system.agent.Arenas;
import io.memtrace.system.natives.Calls;
import io.memtrace.system.support.RawMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;

/**
 * One block of memory that is taken and given back through one of memtrace's hooks. A new hook
 * joins the torture test with a subclass here and a place in {@link #oneOfEach}.
 */
abstract class Allocator {
  final String space;

  /** Whether, with no memtrace, it needs no heap and no lock, and an overflow leaves it whole. */
  final boolean robust;

  /** What it holds now, by the program's own count. */
  int held;

  Allocator(String space, boolean robust) {
    this.space = space;
    this.robust = robust;
  }

  static List<Allocator> oneOfEach() {
    return List.of(
        new Raw(),
        new Reallocated(),
        new DirectBuffer(),
        new MappedBuffer(),
        new AfterAThread(),
        new Segment(),
        new PoolBuffers.Netty(),
        new PoolBuffers.Arrow(),
        new Malloc(),
        new Token(),
        new Address(),
        new Cuda(),
        new CudaWrapper());
  }

  /** The spaces that count its memory. */
  List<String> spaces() {
    return List.of(space);
  }

  abstract void allocate(int bytes) throws Exception;

  abstract void free() throws Exception;

  /** Writes a value into the memory, if there is any, and reads it back. */
  long echo(long value) {
    return value;
  }

  static class Raw extends Allocator {
    long address;

    Raw() {
      this("host");
    }

    Raw(String space) {
      super(space, true);
    }

    @Override
    void allocate(int bytes) {
      address = RawMemory.allocate(bytes);
    }

    @Override
    void free() {
      RawMemory.free(address);
    }

    @Override
    long echo(long value) {
      RawMemory.put(address, value);
      return RawMemory.get(address);
    }
  }

  static final class Reallocated extends Raw {
    @Override
    void allocate(int bytes) {
      address = RawMemory.reallocate(0, bytes);
    }

    @Override
    void free() {
      address = RawMemory.reallocate(address, 0);
    }
  }

  static class DirectBuffer extends Allocator {
    ByteBuffer buffer;

    DirectBuffer() {
      this("host");
    }

    DirectBuffer(String space) {
      super(space, false);
    }

    @Override
    void allocate(int bytes) throws IOException {
      buffer = ByteBuffer.allocateDirect(bytes);
    }

    @Override
    void free() {
      RawMemory.clean(buffer);
    }

    @Override
    long echo(long value) {
      return buffer.putLong(0, value).getLong(0);
    }
  }

  static final class MappedBuffer extends DirectBuffer {
    private final FileChannel file;

    /** Opening a file leaves a buffer in the thread's cache, which must stay out of the scopes. */
    MappedBuffer() {
      super("mapped:file");
      try {
        file = FileChannel.open(Files.createTempFile("mapped", null), READ, WRITE, DELETE_ON_CLOSE);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    @Override
    void allocate(int bytes) throws IOException {
      buffer = file.map(FileChannel.MapMode.PRIVATE, 0, bytes);
    }
  }

  /** For the hooks of a thread's start and end, which are too slow for every block. */
  static final class AfterAThread extends Allocator {
    private long address;

    AfterAThread() {
      super("host", false);
    }

    @Override
    void allocate(int bytes) throws InterruptedException {
      if (bytes % 8 == Torture.AFTERWARDS % 8) {
        Thread thread = new Thread();
        thread.start();
        thread.join();
      }
      address = RawMemory.allocate(bytes);
    }

    @Override
    void free() {
      RawMemory.free(address);
    }
  }

  static final class Segment extends Allocator {
    private AutoCloseable arena;

    Segment() {
      super("host", false);
    }

    @Override
    void allocate(int bytes) throws ReflectiveOperationException {
      arena = Arenas.confined();
      Arenas.allocate(arena, bytes, 64);
    }

    @Override
    void free() throws Exception {
      arena.close();
    }
  }

  static final class Malloc extends Raw {
    Malloc() {
      super("native:malloc");
    }

    @Override
    void allocate(int bytes) {
      address = Calls.malloc(bytes);
    }

    @Override
    void free() {
      Calls.free(address);
    }
  }

  /** The library's tokens, scopes, copies and wrapped tasks. */
  static final class Token extends Allocator {
    private static final Space TOKENS = Space.named("tokens");
    private final Runnable copy = Token::copyOneByte;
    private Allocation token;

    Token() {
      super("tokens", true);
    }

    private static void copyOneByte() {
      Memtrace.copied(Direction.HOST_TO_HOST, 1);
    }

    @Override
    void allocate(int bytes) {
      Memtrace.wrap(copy).run();
      try (Scope request = Memtrace.begin("a request with a label that JFR pools");
          Scope.Entry inside = request.enter();
          Scope step = Memtrace.scope("step")) {
        token = Memtrace.allocated(TOKENS, bytes);
      }
    }

    @Override
    void free() {
      token.release();
    }
  }

  static final class Address extends Allocator {
    private static final Space ADDRESSES = Space.named("addresses");
    private static final AtomicLong NEXT = new AtomicLong();
    private long address;

    Address() {
      super("addresses", true);
    }

    @Override
    void allocate(int bytes) {
      address = NEXT.addAndGet(bytes);
      Memtrace.allocatedAt(ADDRESSES, address, bytes);
    }

    @Override
    void free() {
      Memtrace.freedAt(ADDRESSES, address);
    }
  }

  static final class Cuda extends Allocator {
    private final CUdeviceptr pointer = new CUdeviceptr();

    Cuda() {
      super("device:0", true);
    }

    @Override
    void allocate(int bytes) {
      JCudaDriver.cuMemAlloc(pointer, bytes);
    }

    @Override
    void free() {
      JCudaDriver.cuMemFree(pointer);
    }
  }

  static final class CudaWrapper extends Allocator {
    private final CUdeviceptr pointer = new CUdeviceptr();

    CudaWrapper() {
      super("managed", true);
    }

    @Override
    void allocate(int bytes) {
      TracedDriver.cuMemAllocManaged(pointer, bytes, 1);
    }

    @Override
    void free() {
      TracedDriver.cuMemFree(pointer);
    }
  }
}
