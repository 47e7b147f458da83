package io.memtrace.analyzer.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The code that allocates for its callers, or only passes a call on, and so is nobody's site. */
public final class KnownLibraries {
  private static final List<String> JDK = packages("java javax jdk sun com.sun");

  /** The file is the library's, which names sites inside the JVM. A ^ marks a name's start. */
  private static final List<String> ALL = packages(listed());

  private KnownLibraries() {}

  static boolean isJdk(String frame) {
    return JDK.stream().anyMatch(frame::startsWith) && !frame.startsWith("com.sun.jna.");
  }

  /** Whether a frame is the JDK's or a known library's. */
  static boolean include(String frame) {
    String marked = "^".concat(frame);
    for (String name : ALL) {
      if (marked.contains(name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a frame lies in the allocator that the space {@code pool} follows. */
  public static boolean allocatesFor(String pool, String frame) {
    return switch (pool) {
      case "pool:netty" -> frame.contains("netty.buffer.");
      case "pool:arrow" -> frame.contains("arrow.memory.");
      default -> false;
    };
  }

  private static String listed() {
    try (InputStream in = KnownLibraries.class.getResourceAsStream("known-libraries.txt")) {
      String text = new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
      return text.replaceAll("#.*", "").strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> packages(String names) {
    return Stream.of(names.split("\\s+")).map(name -> name + ".").toList();
  }
}
