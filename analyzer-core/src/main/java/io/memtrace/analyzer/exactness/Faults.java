package io.memtrace.analyzer.exactness;

import io.memtrace.analyzer.words.Units;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What has gone wrong with the tracker of a totals-only space, as a {@code SpaceBalance} tells it.
 *
 * @param bits one for each kind of fault, as {@code docs/events.md} lists them
 */
public record Faults(long bits, long missedFrees) {
  public static final Faults NONE = new Faults(0, 0);

  private static final long NOT_TRACKED = 256 | 512 | 1024 | 2048 | 8192;

  public boolean isTracked() {
    return (bits & NOT_TRACKED) == 0;
  }

  /** A sentence or two for each fault: what happened, and what to do. */
  String explain() {
    long explained = isTracked() ? bits : bits & NOT_TRACKED;
    return LongStream.range(0, Long.SIZE)
        .map(bit -> explained & (1L << bit))
        .filter(bit -> bit != 0)
        .mapToObj(this::explain)
        .collect(Collectors.joining(" "));
  }

  private String explain(long bit) {
    return switch ((int) bit) {
      case 1 ->
          "Another tool, such as async-profiler's nativemem, overwrote the hooks. Run the JVM with only one of the two.";
      case 2 ->
          "A table of the tracker was full or could not grow, so some calls were not counted. Give the process more memory, or report this with the recording.";
      case 4 ->
          "A library's imports could not be patched, so its calls are not counted. Try LD_BIND_NOW=1, and check whether a security policy forbids mprotect.";
      case 8 ->
          "At least "
              + Units.count(missedFrees, "free")
              + " went unseen, as the address was handed out again, so live bytes may be too high. A few dozen are usual where a C++ library loads under jemalloc or tcmalloc. Before calling the bytes a leak, see whether the resident size grows too.";
      case 16 ->
          "A call was not counted, because it came from a signal handler inside a hook or a lock was never released. Look for a signal handler that allocates.";
      case 64, 8192 ->
          "The agent left a copy of that library alone, since it does not know the version or could not change a class. Its message in the program's log says which. Upgrade memtrace, or start the JVM with its flag before other agents'.";
      case 256 ->
          "This system is not supported: that needs Linux on x86-64 or aarch64. The agent option native=off stops the attempt.";
      case 512 ->
          "The agent's jar was built without the native library for this system. Use a released jar, or build it here with a C compiler.";
      case 1024 ->
          "The agent's native library could not be unpacked or loaded, as from a noexec folder. Name another with the agent option unpack=FOLDER.";
      case 2048 -> "Native access is denied. Allow it with --enable-native-access=ALL-UNNAMED.";
      default ->
          "The agent reported fault "
              + bit
              + ", which this memtrace does not know. Upgrade memtrace, and read the agent's messages in the program's log.";
    };
  }
}
