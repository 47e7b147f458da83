package io.memtrace.system.agent;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.LogManager;

/** Has methods of many shapes for patterns to match, and knows nothing of memtrace. */
public final class ScopedProgram {
  private static final List<ByteBuffer> kept = new ArrayList<>();

  private ScopedProgram() {}

  /** Takes effect only if nothing has touched the JDK's logging before {@code main}. */
  public static final class OwnLogManager extends LogManager {}

  interface Loader {
    default long loadDefault() {
      return keep(11);
    }
  }

  static final class TableLoader implements Loader, Supplier<String> {
    final long size;

    TableLoader() {
      size = keep(3);
    }

    synchronized double loadWide(long rows, double factor) {
      double sum = 0;
      for (long row = 0; row < rows; row++) {
        sum += factor * loadDefault();
      }
      return sum;
    }

    void loadBroken() {
      keep(13);
      throw new IllegalStateException("broken");
    }

    int loadCaught() {
      try {
        loadBroken();
        return 0;
      } catch (IllegalStateException e) {
        return keep(17);
      } finally {
        keep(19);
      }
    }

    static int loadForEver(int depth) {
      return depth < 0 ? 0 : loadForEver(depth + 1) + 1;
    }

    /** It has a bridge method and a lambda, neither of which the programmer wrote as a method. */
    @Override
    public String get() {
      Supplier<Integer> lambda = () -> keep(23);
      return "got " + lambda.get();
    }
  }

  public static void main(String[] args) {
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println(LogManager.getLogManager().getClass().getSimpleName());
    TableLoader loader = new TableLoader();
    System.out.println(loader.size + " " + loader.loadWide(2, 0.5) + " " + loader.loadCaught());
    try {
      loader.loadBroken();
    } catch (IllegalStateException e) {
      e.printStackTrace(System.out);
    }
    try {
      System.out.println(TableLoader.loadForEver(0));
    } catch (StackOverflowError e) {
      System.out.println("overflowed");
    }
    Supplier<String> bridged = loader;
    System.out.println(bridged.get());
    // A notice must not follow the program's own errors to its output.
    System.setErr(System.out);
  }

  static int keep(int bytes) {
    kept.add(ByteBuffer.allocateDirect(bytes));
    return bytes;
  }
}
