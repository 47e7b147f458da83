package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.why.Attribution;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.why.Size;
import io.memtrace.analyzer.words.Units;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Says what a group of tracked allocations is, who holds it, and what to do about it. */
record HolderWords(HolderGroup group, ProcessFigures process) {
  private static final String DIRECT_BUFFER = "java.nio.DirectByteBuffer.<init>";

  /** {@code uncollected} says that most of its space's growth came after the last collection. */
  Finding finding(Size size, boolean uncollected) {
    HolderKey key = group.key;
    if (key.cause() == Cause.POOL_IDLE) {
      return ofPool(size);
    }
    ScopePath path = group.sharedPath();
    Attribution holder =
        new Attribution(
            key.space(),
            group.library(),
            path == null ? List.of() : List.copyOf(path.labels()),
            key.site(),
            List.copyOf(group.sharedStack()),
            key.lastSeen(),
            group.sum(SiteFigures::count),
            null);
    boolean maybeGarbage = uncollected && isFreedByCollector();
    String evidence =
        counts(holder.count())
            + (maybeGarbage ? " No collection has run since most of it came." : "");
    return new Finding(
        key.cause(),
        size,
        holder,
        maybeGarbage,
        what(holder, path),
        evidence,
        advice(maybeGarbage));
  }

  /** Without the pool's own space, its buffers cannot be told from its idle part. */
  private Finding ofPool(Size size) {
    String space = group.key.space();
    Attribution holder = new Attribution("host", null, List.of(), null, List.of(), null, 0, space);
    if (!process.fidelity().totalsOnly().contains(space)) {
      String advice = "To see which buffers are in use, run the agent without pools=off.";
      return new Finding(
          Cause.DIRECT, size, holder, false, poolName() + " pool, in use or idle", "", advice);
    }
    String what = poolName() + " pool, in chunks that no buffer uses now";
    return new Finding(Cause.POOL_IDLE, size, holder, false, what, "", Advice.POOL_IDLE);
  }

  private String what(Attribution holder, @Nullable ScopePath path) {
    StringJoiner phrase = new StringJoiner(", ").add(kind(holder));
    Site largest = group.largest();
    if (holder.lastSeen() != null) {
      // Who had a buffer last matters more than who allocated it.
      phrase.add("last seen at " + holder.lastSeen());
      if (holder.site() != null) {
        phrase.add("allocated at " + holder.site());
      }
    } else if (holder.site() != null) {
      phrase.add("from " + holder.site());
      List<String> own =
          holder.stack().stream().filter(largest.own().within(holder.stack())).toList();
      if (own.size() > 1) {
        phrase.add("called by " + Frames.brief(own.get(own.size() - 2)));
      }
      String through = largest.through();
      if (through != null
          && group.key.cause() != Cause.POOL_BUFFERS
          && group.isNearlyAll(site -> through.equals(site.through()))) {
        phrase.add("through " + through);
      }
    } else if (group.key.path() == null && group.key.cause() != Cause.JVM_OTHER) {
      phrase.add("of smaller holders");
    }

    if (path != null && !path.isUnscoped()) {
      phrase.add("in the scope " + String.join("/", holder.path()));
    }
    return phrase.toString();
  }

  private String kind(Attribution holder) {
    String space = group.key.space();
    String library = holder.library() == null ? "" : " of " + holder.library();
    return switch (group.key.cause()) {
      case NATIVE -> (space.equals("native:mmap") ? "native mappings" : "native memory") + library;
      case MAPPED -> "mapped files" + library;
      case DIRECT -> calls(DIRECT_BUFFER) ? "direct buffers" : "direct memory";
      case JVM_OTHER -> "the JVM's own native memory";
      case NIO_CACHE -> "NIO's per-thread copies of heap buffers";
      case POOL_BUFFERS -> poolName() + " buffers";
      case DEVICE -> space.equals("pinned") ? "pinned host memory" : "GPU memory in " + space;
      default -> "memory that was reported in " + space;
    };
  }

  private String counts(long live) {
    if (live <= 0) {
      return "";
    }
    String noun =
        switch (group.key.cause()) {
          case POOL_BUFFERS, NIO_CACHE -> "buffer";
          case MAPPED -> "mapping";
          default -> "allocation";
        };
    boolean keptAll =
        group.sum(SiteFigures::allocated) > 0
            && group.sum(each -> each.initial() + each.allocated() - each.live()) == 0;
    return (group.isEstimated() ? "About " : "")
        + Units.count(live, noun)
        + (live == 1 ? " is live" : " are live")
        + (keptAll && !group.isEstimated() ? ", and none was freed." : ".");
  }

  private boolean isFreedByCollector() {
    return switch (group.key.cause()) {
      case DIRECT -> calls(DIRECT_BUFFER) || group.isNearlyAll(site -> site.stack().isEmpty());
      case MAPPED -> group.library() == null && !calls("jdk.internal.foreign.", "Segment");
      case NATIVE -> calls("java.util.zip.Deflater.", "java.util.zip.Inflater.");
      default -> false;
    };
  }

  private String advice(boolean maybeGarbage) {
    return switch (group.key.cause()) {
      case NATIVE ->
          calls("java.util.zip.Deflater.")
              ? Advice.end("Deflater")
              : calls("java.util.zip.Inflater.") ? Advice.end("Inflater") : Advice.NATIVE;
      case MAPPED -> group.library() == null ? Advice.MAPPED : Advice.NATIVE;
      case DIRECT ->
          calls(DIRECT_BUFFER)
              ? (maybeGarbage ? Advice.GARBAGE_BUFFERS : Advice.BUFFERS)
              : calls(".misc.Unsafe.") ? Advice.RAW : Advice.ANY_DIRECT;
      case NIO_CACHE -> Advice.NIO_CACHE;
      case POOL_BUFFERS ->
          group.key.space().equals("pool:arrow")
              ? Advice.ARROW
              : String.valueOf(group.key.lastSeen()).contains("HeadContext.write")
                  ? Advice.SLOW_PEER
                  : Advice.NETTY;
      case DEVICE -> Advice.DEVICE;
      case JVM_OTHER -> Advice.JVM_OTHER;
      default -> Advice.TRACKED;
    };
  }

  private boolean calls(String... methods) {
    return group.isNearlyAll(site -> HolderKey.has(site, methods));
  }

  private String poolName() {
    return group.key.space().equals("pool:arrow") ? "Arrow's" : "Netty's";
  }
}
