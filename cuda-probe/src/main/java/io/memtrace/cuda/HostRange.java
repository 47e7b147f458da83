package io.memtrace.cuda;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import jcuda.Pointer;

/** The remaining elements of a host buffer, as JCuda takes them. */
record HostRange(Pointer pointer, long bytes) {
  /** {@code Pointer.toBuffer} would move the position, and overflows beyond 2 GiB. */
  static HostRange of(Buffer buffer) {
    if (!buffer.isDirect() && !buffer.hasArray()) {
      throw new IllegalArgumentException(
          "JCuda cannot reach a heap buffer that is read-only or a view; pass its array, or a"
              + " direct buffer");
    }
    long element = elementBytes(buffer);
    long first = buffer.position() + (buffer.isDirect() ? 0L : buffer.arrayOffset());
    return new HostRange(
        Pointer.to(buffer).withByteOffset(first * element), buffer.remaining() * element);
  }

  private static int elementBytes(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return Byte.BYTES;
    } else if (buffer instanceof CharBuffer chars) {
      return inNativeOrder(chars.order(), Character.BYTES);
    } else if (buffer instanceof ShortBuffer shorts) {
      return inNativeOrder(shorts.order(), Short.BYTES);
    } else if (buffer instanceof IntBuffer ints) {
      return inNativeOrder(ints.order(), Integer.BYTES);
    } else if (buffer instanceof FloatBuffer floats) {
      return inNativeOrder(floats.order(), Float.BYTES);
    } else if (buffer instanceof LongBuffer longs) {
      return inNativeOrder(longs.order(), Long.BYTES);
    }
    return inNativeOrder(((DoubleBuffer) buffer).order(), Double.BYTES);
  }

  private static int inNativeOrder(ByteOrder order, int bytes) {
    if (!order.equals(ByteOrder.nativeOrder())) {
      throw new IllegalArgumentException(
          "the device would read this buffer's bytes in the wrong order; call"
              + " order(ByteOrder.nativeOrder()) before making the view");
    }
    return bytes;
  }
}
