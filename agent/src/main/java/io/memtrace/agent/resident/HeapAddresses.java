package io.memtrace.agent.resident;

import io.memtrace.agent.hook.JdkInternals;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;

/**
 * Finds the addresses of the Java heap, which no API gives. HotSpot exports a table of its own
 * fields for debuggers, and the fields that are read here never change once the JVM has started.
 */
final class HeapAddresses {
  private final Object unsafe;
  private final Method getByte;
  private final Method getLong;
  private final Object libraries;
  private final Method find;

  private HeapAddresses(Instrumentation instrumentation) throws ReflectiveOperationException {
    Class<?> unsafeClass = JdkInternals.open(instrumentation, "jdk.internal.misc.Unsafe");
    unsafe = unsafeClass.getMethod("getUnsafe").invoke(null);
    getByte = unsafeClass.getMethod("getByte", long.class);
    getLong = unsafeClass.getMethod("getLong", long.class);
    libraries =
        JdkInternals.method(instrumentation, "jdk.internal.loader.BootLoader", "getNativeLibraries")
            .invoke(null);
    find = libraries.getClass().getMethod("find", String.class);
  }

  /** Returns {@link Range#NONE} under ZGC, which has no one range, and on another JVM. */
  static Range find(Instrumentation instrumentation) {
    try {
      return "64".equals(System.getProperty("sun.arch.data.model"))
          ? new HeapAddresses(instrumentation).reserved()
          : Range.NONE;
    } catch (ReflectiveOperationException | RuntimeException otherJvm) {
      return Range.NONE;
    }
  }

  private Range reserved() throws ReflectiveOperationException {
    long heap = wordAt(lookUp("Universe", "_collectedHeap", "Address"));
    long reserved = heap + lookUp("CollectedHeap", "_reserved", "Offset");
    long start = wordAt(reserved + lookUp("MemRegion", "_start", "Offset"));
    long words = wordAt(reserved + lookUp("MemRegion", "_word_size", "Offset"));
    return new Range(start, start + words * Long.BYTES);
  }

  /** A static field's address, or another field's offset. A row with no type ends the table. */
  private long lookUp(String type, String field, String column)
      throws ReflectiveOperationException {
    long stride = exported("gHotSpotVMStructEntryArrayStride");
    long types = exported("gHotSpotVMStructEntryTypeNameOffset");
    long fields = exported("gHotSpotVMStructEntryFieldNameOffset");
    for (long row = exported("gHotSpotVMStructs"); wordAt(row + types) != 0; row += stride) {
      if (isText(wordAt(row + types), type) && isText(wordAt(row + fields), field)) {
        return wordAt(row + exported("gHotSpotVMStructEntry" + column + "Offset"));
      }
    }
    throw new NoSuchFieldException(field);
  }

  private long exported(String symbol) throws ReflectiveOperationException {
    return wordAt((Long) find.invoke(libraries, symbol));
  }

  private boolean isText(long address, String text) throws ReflectiveOperationException {
    for (int i = 0; i <= text.length(); i++) {
      if ((Byte) getByte.invoke(unsafe, address + i) != (i < text.length() ? text.charAt(i) : 0)) {
        return false;
      }
    }
    return true;
  }

  /** What is missing comes out as 0, or as 0 and an offset. To read there would crash the JVM. */
  private long wordAt(long address) throws ReflectiveOperationException {
    if (address < 4096) {
      throw new NoSuchFieldException();
    }
    return (Long) getLong.invoke(unsafe, address);
  }
}
