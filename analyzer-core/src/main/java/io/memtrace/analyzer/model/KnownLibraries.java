package io.memtrace.analyzer.model;

import java.util.List;
import java.util.stream.Stream;

/** The code that allocates for its callers, or only passes a call on, and so is nobody's site. */
public final class KnownLibraries {
  private static final List<String> JDK = packages("java javax jdk sun com.sun");

  /** These count only at the start of a name, since a program's own package may contain one. */
  private static final List<String> AT_THE_TOP =
      packages("kotlin kotlinx scala groovy clojure jcuda jnr akka reactor okio ai.djl");

  /** These also count where a build has moved them below another package. */
  private static final List<String> ANYWHERE =
      packages(
          """
          io.netty io.grpc org.apache.arrow org.apache.lucene org.rocksdb org.forstdb
          com.github.luben.zstd org.xerial.snappy net.jpountz com.aayushatharva.brotli4j
          org.sqlite org.duckdb org.lmdbjava org.fusesource.leveldbjni org.bytedeco com.sun.jna
          com.kenai.jffi org.lwjgl org.agrona net.openhft org.conscrypt ai.onnxruntime
          org.tensorflow org.nd4j org.opencv org.apache.commons.compress org.apache.commons.io
          com.google.common com.google.protobuf org.codehaus.groovy""");

  private KnownLibraries() {}

  public static boolean isJdk(String frame) {
    return JDK.stream().anyMatch(frame::startsWith) && !frame.startsWith("com.sun.jna.");
  }

  /** Whether a frame is the JDK's or a known library's. */
  static boolean include(String frame) {
    return isJdk(frame)
        || AT_THE_TOP.stream().anyMatch(frame::startsWith)
        || ANYWHERE.stream().anyMatch(frame::contains)
        || frame.contains("shaded.netty.");
  }

  /** Whether a frame lies in the allocator that the space {@code pool} follows. */
  public static boolean allocatesFor(String pool, String frame) {
    return switch (pool) {
      case "pool:netty" -> frame.contains("netty.buffer.");
      case "pool:arrow" -> frame.contains("arrow.memory.");
      default -> false;
    };
  }

  private static List<String> packages(String names) {
    return Stream.of(names.split("\\s+")).map(name -> name + ".").toList();
  }
}
