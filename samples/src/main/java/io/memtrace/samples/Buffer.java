package io.memtrace.samples;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A direct buffer that tells memtrace when it is allocated, copied and freed. */
public final class Buffer implements AutoCloseable {
  private final DirectMemory memory;
  private final ByteBuffer bytes;
  private final Allocation allocation;

  public Buffer(int size) {
    try {
      memory = DirectMemory.allocate(size);
    } catch (OutOfMemoryError e) {
      Memtrace.allocationFailed(Space.HOST, size);
      throw e;
    }
    bytes = memory.bytes().order(ByteOrder.nativeOrder());
    allocation = Memtrace.allocated(Space.HOST, size);
  }

  /** Its content, which must not be touched once it is closed. */
  public ByteBuffer bytes() {
    return bytes;
  }

  /** Copies the first bytes of another buffer over its own. */
  public void copyFrom(Buffer source, int length) {
    bytes.put(0, source.bytes, 0, length);
    Memtrace.copied(Direction.HOST_TO_HOST, length);
  }

  @Override
  public void close() {
    memory.free();
    allocation.release();
  }
}
