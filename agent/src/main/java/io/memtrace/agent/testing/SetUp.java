package io.memtrace.agent.testing;

import io.memtrace.internal.sites.Stack;
import io.memtrace.internal.snapshot.PathReading.Site;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells the memory that the JDK and libraries keep for whoever comes next, and no test can free.
 */
final class SetUp {
  private record Traits(String innermost, boolean isSetUp) {
    static Traits of(List<String> frames) {
      return new Traits(
          frames.isEmpty() ? "" : frames.get(0), frames.stream().anyMatch(SetUp::isSetUp));
    }
  }

  /** A stack with a frame that starts like one of these. */
  private static final List<String> FRAMES =
      List.of(
          // Loading classes and native libraries.
          "java.lang.ClassLoader.loadClass",
          "java.lang.ClassLoader.defineClass",
          "jdk.internal.loader.",
          "jdk.internal.jimage.",
          "sun.instrument.",
          // Buffers that each thread keeps.
          "sun.nio.ch.Util.getTemporary",
          "sun.nio.ch.IOVecWrapper.",
          "sun.nio.fs.NativeBuffers.",
          "jdk.internal.foreign.BufferStack",
          // An open archive keeps these for its next entry.
          "java.util.zip.ZipFile$CleanableResource.getInflater",
          "jdk.nio.zipfs.ZipFileSystem.getInflater",
          "jdk.nio.zipfs.ZipFileSystem.getDeflater");

  private static final int MOST_BYTES_FOR_AN_ENTRY = 1024;

  /** Both are bounded, as the ledger's stacks and libraries are. */
  private static final Map<Stack, Traits> STACKS = new ConcurrentHashMap<>();

  private static final Map<String, Boolean> LIBRARIES = new ConcurrentHashMap<>();

  private SetUp() {}

  static boolean isCauseOf(Site site) {
    return isJdkCache(site) || traitsOf(site).isSetUp;
  }

  /**
   * The JVM reads the boot class path with the JDK's zip library, which keeps the last entry. No
   * stack can be taken there, and without one the library is not known either.
   */
  static boolean mayBeBootClassLoading(Site site, long bytes) {
    return site.held().stack() == null
        && site.space().equals("native:malloc")
        && bytes < MOST_BYTES_FOR_AN_ENTRY;
  }

  /** The host memory of a pool, whose buffers in use have a space of their own. */
  static boolean isPool(Site site) {
    return startsIn(site, "(pool:");
  }

  static boolean isInflater(Site site) {
    return startsIn(site, "java.util.zip.Inflater.init");
  }

  /** zlib allocates that on first use, and it belongs to whoever made the inflater. */
  static boolean isInflaterWindow(Site site) {
    return startsIn(site, "java.util.zip.Inflater.") && !isInflater(site);
  }

  private static boolean startsIn(Site site, String frame) {
    return traitsOf(site).innermost.startsWith(frame);
  }

  private static Traits traitsOf(Site site) {
    Stack stack = site.held().stack();
    return stack == null
        ? Traits.of(List.of())
        : STACKS.computeIfAbsent(stack, unused -> Traits.of(site.held().frames()));
  }

  private static boolean isSetUp(String frame) {
    return frame.contains(".<clinit>") || FRAMES.stream().anyMatch(frame::startsWith);
  }

  /** Apart from zlib's streams, the JDK's own libraries hold only tables and caches. */
  private static boolean isJdkCache(Site site) {
    String library = site.held().library();
    return library != null
        && LIBRARIES.computeIfAbsent(library, SetUp::isJdkLibrary)
        && !startsIn(site, "java.util.zip.");
  }

  private static boolean isJdkLibrary(String name) {
    return new File(System.getProperty("java.home"), "lib/" + name).exists();
  }
}
