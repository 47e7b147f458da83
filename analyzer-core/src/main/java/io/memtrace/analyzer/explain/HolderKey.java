package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.why.Cause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the tracked allocations of one finding have in common.
 *
 * @param space for a pool's own memory, the space of that pool's buffers
 * @param path only where there is no site to tell them apart
 */
record HolderKey(
    Cause cause,
    String space,
    @Nullable String library,
    @Nullable String site,
    @Nullable String lastSeen,
    @Nullable ScopePath path) {
  static HolderKey of(Site site, boolean agent) {
    String pool = site.pool();
    if (pool == null && site.space().equals("host") && has(site, "netty.buffer.")) {
      pool = has(site, ".PoolArena", ".AdaptivePoolingAllocator") ? "pool:netty" : null;
    }
    if (pool != null) {
      return ofPool(pool);
    }
    Cause cause = causeOf(site, agent);
    if (cause == Cause.JVM_OTHER) {
      return new HolderKey(cause, site.space(), null, null, null, null);
    }
    String label = site.label();
    return new HolderKey(
        cause,
        site.space(),
        cause == Cause.NATIVE || cause == Cause.MAPPED ? site.library() : null,
        label,
        site.lastSeen(),
        label == null ? site.path() : null);
  }

  static HolderKey ofPool(String pool) {
    return new HolderKey(Cause.POOL_IDLE, pool, null, null, null, null);
  }

  /** For what is left of a space beside its large holders. */
  HolderKey anonymous() {
    return new HolderKey(cause, space, null, null, null, null);
  }

  private static Cause causeOf(Site site, boolean agent) {
    return switch (site.space()) {
      case "native:malloc", "native:mmap" -> causeInNative(site);
      case "mapped:file" -> Cause.MAPPED;
      case "pool:netty", "pool:arrow" -> agent ? Cause.POOL_BUFFERS : Cause.TRACKED;
      case "pinned", "managed" -> Cause.DEVICE;
      default ->
          SpaceInfo.inferred(site.space()).location() == SpaceInfo.Location.DEVICE
              ? Cause.DEVICE
              : causeInHost(site, agent);
    };
  }

  /** async-profiler also sees what the JVM allocates, for itself and for Unsafe. */
  private static Cause causeInNative(Site site) {
    if (has(site, "Unsafe_AllocateMemory", "Unsafe_ReallocateMemory")) {
      return causeInHost(site, false);
    }
    return "libjvm.so".equals(site.library()) ? Cause.JVM_OTHER : Cause.NATIVE;
  }

  /** Where the program reports its memory itself, the innermost frame is its own. */
  private static Cause causeInHost(Site site, boolean agent) {
    if (has(site, "sun.nio.ch.Util.getTemporary")) {
      return Cause.NIO_CACHE;
    }
    List<String> frames = site.stack().frames();
    boolean reported = !frames.isEmpty() && site.own().isOwn(frames.get(frames.size() - 1));
    return has(site, ".misc.Unsafe.", "Unsafe_", "java.nio.DirectByteBuffer.<init>")
            || (agent && site.space().equals("host") && !reported)
        ? Cause.DIRECT
        : Cause.TRACKED;
  }

  /** Whether the name of any method on a site's stack holds one of these texts. */
  static boolean has(Site site, String... texts) {
    for (String frame : site.stack().frames()) {
      for (String text : texts) {
        if (frame.contains(text) && !Frames.isMark(frame)) {
          return true;
        }
      }
    }
    return false;
  }
}
