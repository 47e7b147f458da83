package io.memtrace.system.natives;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Structure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import one.profiler.AsyncProfiler;

/**
 * Uses a library cleanly and then leaks from it, knowing nothing of memtrace. It saves the
 * recording so far as {@code held.jfr}, and closes what it leaked before it ends.
 */
final class RealLibraryProgram {
  /** glibc's {@code struct mallinfo2}. */
  @Structure.FieldOrder("fields")
  public static final class Mallinfo extends Structure implements Structure.ByValue {
    private static final int HBLKHD = 4;
    private static final int UORDBLKS = 7;

    public long[] fields = new long[10];

    /** The bytes in use in the whole process, or 0 if the C library does not say. */
    static long inUse() {
      try {
        Function function = NativeLibrary.getInstance("c").getFunction("mallinfo2");
        long[] fields = ((Mallinfo) function.invoke(Mallinfo.class, new Object[0])).fields;
        return fields[HBLKHD] + fields[UORDBLKS];
      } catch (UnsatisfiedLinkError e) {
        return 0;
      }
    }
  }

  private final List<AutoCloseable> open = new ArrayList<>();
  private final RealLibrary library;
  private final Path folder;

  private RealLibraryProgram(RealLibrary library, Path folder) {
    this.library = library;
    this.folder = folder;
  }

  public static void main(String[] args) throws Exception {
    new RealLibraryProgram(RealLibrary.valueOf(args[0]), Path.of(args[1])).run();
  }

  private void run() throws Exception {
    // After these, the JVM has few classes left to load, and so little to malloc itself.
    Mallinfo.inUse();
    useFirst();
    useCleanly();

    long before = Mallinfo.inUse();
    long own = useAndLeak();
    long grown = Mallinfo.inUse() - before;
    System.out.println("{\"own\": " + own + ", \"mallinfo\": " + grown + "}");
    try (Recording soFar = FlightRecorder.getFlightRecorder().getRecordings().get(0).copy(true)) {
      soFar.dump(folder.resolve("held.jfr"));
    }

    if (Boolean.getBoolean("profile")) {
      AsyncProfiler profiler = AsyncProfiler.getInstance();
      profiler.execute("start,nativemem=1m");
      close();
      profiler.stop();
    } else {
      close();
    }
  }

  /** What a library sets up once, and keeps, counts here. */
  private void useFirst() throws Exception {
    library.fill(open, folder);
    close();
  }

  private void useCleanly() throws Exception {
    library.fill(open, folder);
    close();
  }

  private long useAndLeak() throws Exception {
    return library.fill(open, folder);
  }

  private void close() throws Exception {
    for (AutoCloseable each : open) {
      each.close();
    }
    open.clear();
  }
}
