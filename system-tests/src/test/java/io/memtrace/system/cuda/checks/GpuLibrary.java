package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.ok;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Stream;

/**
 * A native library that uses a GPU, built from {@code client.c}. An argument is a number, or a
 * buffer that stands for its address.
 */
final class GpuLibrary {
  static {
    System.loadLibrary("gpu-front");
  }

  private final long handle;

  /** How its functions' names begin, such as {@code call_cuda}. */
  final String prefix;

  private GpuLibrary(long handle, String prefix) {
    this.handle = handle;
    this.prefix = prefix;
  }

  /** Returns null if there is no such library. */
  static GpuLibrary load(String file, String prefix) {
    long handle = open(text(file), false);
    return handle == 0 ? null : new GpuLibrary(handle, prefix);
  }

  /** Loads a client of a vendor's library. It is not linked with that, whose version varies. */
  static GpuLibrary loadOver(String vendor, String file, String prefix) {
    return open(text(vendor), true) == 0 ? null : load(file, prefix);
  }

  static ByteBuffer words(long... values) {
    ByteBuffer words = ByteBuffer.allocateDirect(8 * values.length).order(ByteOrder.nativeOrder());
    words.asLongBuffer().put(values);
    return words;
  }

  static ByteBuffer text(String text) {
    return ByteBuffer.allocateDirect(text.length() + 1).put(text.getBytes(US_ASCII));
  }

  boolean isHip() {
    return prefix.endsWith("hip");
  }

  /** The address of a function, or 0. */
  long function(String name) {
    return find(handle, text(name));
  }

  int call(String name, Object... arguments) {
    return callAt(function(prefix + name), false, arguments);
  }

  /** Makes a call that must succeed, and returns what it wrote through its first argument. */
  long get(String name, Object... further) {
    ByteBuffer result = words(0);
    ok(call(name, Stream.concat(Stream.of(result), Stream.of(further)).toArray()));
    return result.getLong(0);
  }

  static int callAt(long function, boolean onNativeThread, Object... arguments) {
    Expect.that(function != 0, "a function to call");
    long[] words = new long[9];
    for (int i = 0; i < arguments.length; i++) {
      words[i] =
          arguments[i] instanceof Number n ? n.longValue() : address((ByteBuffer) arguments[i]);
    }
    try {
      return invoke(function, words, onNativeThread);
    } finally {
      Reference.reachabilityFence(arguments);
    }
  }

  static native long address(ByteBuffer buffer);

  /** Whether this thread's last call left {@code errno} as it was. */
  static native boolean keptErrno();

  private static native long open(ByteBuffer name, boolean global);

  private static native long find(long library, ByteBuffer name);

  private static native int invoke(long function, long[] words, boolean onNativeThread);
}
