package io.memtrace.internal.probe;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Reads the peak resident size with {@code getrusage}, through the program's JNA. Reflection
 * reaches JNA wherever it lies: the library may be a module, or on the boot class path.
 */
final class RusageProbe implements HostProbe {
  private static final int RUSAGE_SELF = 0;

  /** On 64-bit systems, {@code struct rusage} is two times of two words each, then 14 longs. */
  private static final int WORDS = 18;

  private static final int MAX_RSS = 4;

  private final Object getrusage;
  private final Method invokeInt;
  private final long unit;

  private RusageProbe(ClassLoader loader, long unit) throws ReflectiveOperationException {
    Class<?> library = Class.forName("com.sun.jna.NativeLibrary", true, loader);
    Object process = library.getMethod("getProcess").invoke(null);
    getrusage = library.getMethod("getFunction", String.class).invoke(process, "getrusage");
    invokeInt = getrusage.getClass().getMethod("invokeInt", Object[].class);
    this.unit = unit;
  }

  /** Null without JNA, and on a system whose {@code getrusage} is missing or not understood. */
  static @Nullable HostProbe find() {
    try {
      long unit = unitOn(System.getProperty("os.name", ""));
      if (unit == 0 || !"64".equals(System.getProperty("sun.arch.data.model"))) {
        return null;
      }
      ClassLoader own = RusageProbe.class.getClassLoader();
      return new RusageProbe(own != null ? own : ClassLoader.getSystemClassLoader(), unit);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError noJna) {
      return null;
    }
  }

  /** The bytes in one unit of {@code ru_maxrss}, or 0 where that is not known. */
  static long unitOn(String system) {
    if (system.startsWith("Mac") || system.equals("Darwin")) {
      return 1;
    }
    return system.equals("Linux") || system.endsWith("BSD") ? 1024 : 0;
  }

  @Override
  public long peakResident() {
    long[] usage = new long[WORDS];
    try {
      Object[] arguments = {RUSAGE_SELF, usage};
      int status = (Integer) invokeInt.invoke(getrusage, (Object) arguments);
      return status == 0 && usage[MAX_RSS] > 0 ? unit * usage[MAX_RSS] : UNKNOWN;
    } catch (ReflectiveOperationException broken) {
      throw new IllegalStateException(broken);
    }
  }

  /** {@code getrusage} knows only the peak. */
  @Override
  public long resident() {
    return UNKNOWN;
  }
}
