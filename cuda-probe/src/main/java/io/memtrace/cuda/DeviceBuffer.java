package io.memtrace.cuda;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.ShortBuffer;
import java.util.Objects;
import jcuda.CudaException;
import jcuda.driver.CUdeviceptr;
import org.jspecify.annotations.Nullable;

/**
 * A block of device memory that reports its allocations, frees and copies.
 *
 * <pre>{@code
 * try (DeviceBuffer input = DeviceBuffer.allocate(4L * values.length)) {
 *   input.copyFrom(values);
 *   launch(Pointer.to(Pointer.to(input.pointer())));
 * }
 * }</pre>
 *
 * <p>Sizes and offsets are in bytes. A range that does not fit throws {@link
 * IndexOutOfBoundsException}, and an error from CUDA throws {@link CudaException} whatever JCuda's
 * exception setting. Using a buffer that is closed, or whose context has ended, throws {@link
 * IllegalStateException}.
 *
 * <p>Any thread may use it, one at a time, whichever device is current there.
 */
public final class DeviceBuffer implements AutoCloseable {
  /** Null while the buffer is empty. */
  private @Nullable DeviceMemory memory;

  private long size;
  private boolean closed;

  private DeviceBuffer() {}

  /**
   * Allocates on the current device. An empty buffer allocates nothing and does not touch CUDA.
   *
   * @param bytes the size
   * @return a buffer with undefined contents
   * @throws IllegalArgumentException if the size is negative
   */
  public static DeviceBuffer allocate(long bytes) {
    DeviceBuffer buffer = new DeviceBuffer();
    buffer.resize(bytes);
    return buffer;
  }

  /** Returns the size in bytes, which is 0 once it is closed. */
  public long size() {
    return size;
  }

  /**
   * Returns the address for a kernel or a JCuda call, valid until the next resize. An empty buffer
   * gives the null address.
   */
  public CUdeviceptr pointer() {
    requireOpen();
    return memory == null ? new CUdeviceptr() : memory.at(0);
  }

  /**
   * Changes the size and keeps the contents that fit. It allocates, copies and only then frees, so
   * a failure leaves the buffer as it was. The memory stays on its device; an empty buffer grows on
   * the current one.
   *
   * @param bytes the new size
   * @throws IllegalArgumentException if the size is negative
   */
  public void resize(long bytes) {
    requireOpen();
    if (bytes < 0) {
      throw new IllegalArgumentException("a buffer cannot have " + bytes + " bytes");
    }
    if (bytes == size) {
      return;
    }
    if (memory == null) {
      memory = new DeviceMemory(bytes);
    } else if (bytes == 0) {
      memory.free();
      memory = null;
    } else {
      memory = move(memory, bytes);
    }
    size = bytes;
  }

  /** Uploads a whole array to the start of this buffer. */
  public void copyFrom(byte[] source) {
    copyFrom(0, ByteBuffer.wrap(source));
  }

  /** Uploads a whole array to the start of this buffer. */
  public void copyFrom(short[] source) {
    copyFrom(0, ShortBuffer.wrap(source));
  }

  /** Uploads a whole array to the start of this buffer. */
  public void copyFrom(int[] source) {
    copyFrom(0, IntBuffer.wrap(source));
  }

  /** Uploads a whole array to the start of this buffer. */
  public void copyFrom(long[] source) {
    copyFrom(0, LongBuffer.wrap(source));
  }

  /** Uploads a whole array to the start of this buffer. */
  public void copyFrom(float[] source) {
    copyFrom(0, FloatBuffer.wrap(source));
  }

  /** Uploads a whole array to the start of this buffer. */
  public void copyFrom(double[] source) {
    copyFrom(0, DoubleBuffer.wrap(source));
  }

  /**
   * Uploads the remaining elements of a host buffer, whose position does not move.
   *
   * @param offset where they go in this buffer
   * @param source direct or backed by a writable array; in native order, unless it holds bytes
   */
  public void copyFrom(long offset, Buffer source) {
    HostRange host = HostRange.of(source);
    DeviceMemory device = range(offset, host.bytes());
    if (device != null) {
      device.copy(device.at(offset), host.pointer(), host.bytes(), cudaMemcpyHostToDevice);
    }
  }

  /** Fills a whole array from the start of this buffer. */
  public void copyTo(byte[] target) {
    copyTo(0, ByteBuffer.wrap(target));
  }

  /** Fills a whole array from the start of this buffer. */
  public void copyTo(short[] target) {
    copyTo(0, ShortBuffer.wrap(target));
  }

  /** Fills a whole array from the start of this buffer. */
  public void copyTo(int[] target) {
    copyTo(0, IntBuffer.wrap(target));
  }

  /** Fills a whole array from the start of this buffer. */
  public void copyTo(long[] target) {
    copyTo(0, LongBuffer.wrap(target));
  }

  /** Fills a whole array from the start of this buffer. */
  public void copyTo(float[] target) {
    copyTo(0, FloatBuffer.wrap(target));
  }

  /** Fills a whole array from the start of this buffer. */
  public void copyTo(double[] target) {
    copyTo(0, DoubleBuffer.wrap(target));
  }

  /**
   * Fills the remaining elements of a host buffer, whose position does not move.
   *
   * @param offset where they come from in this buffer
   * @param target direct or backed by an array; in native order, unless it holds bytes
   */
  public void copyTo(long offset, Buffer target) {
    if (target.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    HostRange host = HostRange.of(target);
    DeviceMemory device = range(offset, host.bytes());
    if (device != null) {
      device.copy(host.pointer(), device.at(offset), host.bytes(), cudaMemcpyDeviceToHost);
    }
  }

  /** Copies all of this buffer to the start of another, on any device. */
  public void copyTo(DeviceBuffer target) {
    copyTo(0, target, 0, size);
  }

  /**
   * Copies a range to another buffer on any device, or within this one.
   *
   * @param offset where the range starts here
   * @param target the buffer to write
   * @param targetOffset where it goes there
   * @param bytes its length
   * @throws IllegalArgumentException if the two ranges overlap, which CUDA leaves undefined
   */
  public void copyTo(long offset, DeviceBuffer target, long targetOffset, long bytes) {
    DeviceMemory from = range(offset, bytes);
    DeviceMemory to = target.range(targetOffset, bytes);
    if (from == null || to == null) {
      return;
    }
    if (from == to && Math.abs(offset - targetOffset) < bytes) {
      throw new IllegalArgumentException("the ranges overlap; copy through another buffer");
    }
    from.copy(to.at(targetOffset), from.at(offset), bytes, cudaMemcpyDeviceToDevice);
  }

  /**
   * Frees the memory, unless it has gone with its context. A second call does nothing. If the free
   * fails, the buffer stays open.
   */
  @Override
  public void close() {
    if (!closed) {
      resize(0);
      closed = true;
    }
  }

  private DeviceMemory move(DeviceMemory old, long bytes) {
    DeviceMemory moved = old.allocateBeside(bytes);
    try {
      moved.copy(moved.at(0), old.at(0), Math.min(size, bytes), cudaMemcpyDeviceToDevice);
      old.free();
      return moved;
    } catch (RuntimeException failure) {
      try {
        moved.free();
      } catch (RuntimeException another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
  }

  /** Checks a range, and returns the memory unless there is nothing to copy. */
  private @Nullable DeviceMemory range(long offset, long bytes) {
    requireOpen();
    Objects.checkFromIndexSize(offset, bytes, size);
    return bytes == 0 ? null : memory;
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the buffer is closed");
    }
  }
}
