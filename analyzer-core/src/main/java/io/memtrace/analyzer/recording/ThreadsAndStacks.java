package io.memtrace.analyzer.recording;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.memtrace.analyzer.jfr.ConstantPools;
import io.memtrace.analyzer.jfr.Struct;
import io.memtrace.analyzer.jfr.Type;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.profiler.ProfilerChunk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks up one chunk's threads and call stacks. */
final class ThreadsAndStacks implements ProfilerChunk.Constants {
  /** In async-profiler's chunks. The JDK says "Native" of a Java method that is declared native. */
  private static final Pattern NATIVE_TYPE = Pattern.compile("Native|C\\+\\+|Kernel");

  private record Place(long method, long line, boolean isNative) {}

  private final IndexedChunk indexed;
  private final ConstantPools pools;
  private final Map<List<String>, CallStack> distinctStacks;
  private final LongObjectHashMap<RecordedThread> threads = new LongObjectHashMap<>();
  private final LongObjectHashMap<@Nullable CallStack> stacks = new LongObjectHashMap<>();
  private final Map<Place, String> texts = new HashMap<>();
  private @Nullable ConstantPools earlierPools;

  ThreadsAndStacks(IndexedChunk indexed, Map<List<String>, CallStack> distinctStacks) {
    this.indexed = indexed;
    this.pools = indexed.pools();
    this.distinctStacks = distinctStacks;
  }

  @Override
  public RecordedThread thread(long id) {
    RecordedThread thread = threads.get(id);
    if (thread == null) {
      Struct found = find(indexed.eventTypes.threadType, id);
      String name = found == null ? null : found.text("javaName");
      thread = new RecordedThread(id, name == null || name.isEmpty() ? "thread " + id : name);
      threads.put(id, thread);
    }
    return thread;
  }

  @Override
  public @Nullable CallStack stack(long id) {
    if (id != 0 && !stacks.containsKey(id)) {
      Struct found = find(indexed.eventTypes.stackType, id);
      List<String> frames = found == null ? List.of() : frames(found);
      stacks.put(
          id, frames.isEmpty() ? null : distinctStacks.computeIfAbsent(frames, CallStack::new));
    }
    return stacks.get(id);
  }

  /** An event begun just before a rotation, or never flushed, has its constants a chunk earlier. */
  private @Nullable Struct find(@Nullable Type type, long id) {
    if (type == null) {
      return null;
    }
    if (pools.constant(type, id) instanceof Struct found) {
      return found;
    }
    IndexedChunk earlier = indexed.previous;
    if (earlierPools == null && earlier != null) {
      earlierPools = earlier.pools();
    }
    return earlierPools != null && earlierPools.constant(type, id) instanceof Struct s ? s : null;
  }

  private List<String> frames(Struct stack) {
    List<String> frames = new ArrayList<>();
    for (Struct frame : stack.structs("frames")) {
      Place place =
          new Place(frame.reference("method"), frame.number("lineNumber"), isNative(frame));
      String text =
          place.method == 0 ? text(frame) : texts.computeIfAbsent(place, unused -> text(frame));
      // The innermost native frame is the profiler's stand-in for malloc.
      boolean standsIn = frames.isEmpty() && place.isNative && text.contains("_hook");
      if (!text.isEmpty() && !standsIn) {
        frames.add(text);
      }
    }
    if (stack.flag("truncated")) {
      frames.add(CallStack.TRUNCATED);
    }
    Collections.reverse(frames);
    return List.copyOf(frames);
  }

  /** It is "" for a frame that is left out. */
  private String text(Struct frame) {
    Struct method = frame.struct("method");
    Struct type = method == null ? null : method.struct("type");
    String className = type == null ? null : type.text("name");
    if (method != null && isNative(frame)) {
      return Frames.ofNative(String.valueOf(method.text("name")), className).intern();
    }
    if (method == null || className == null) {
      return "(unknown)";
    }
    String name = className.replace('/', '.') + "." + method.text("name");
    return method.flag("hidden") || Frames.isLeftOut(name)
        ? ""
        : Frames.of(name, frame.number("lineNumber")).intern();
  }

  private boolean isNative(Struct frame) {
    return indexed.eventTypes.isProfilers
        && NATIVE_TYPE.matcher(String.valueOf(frame.text("type"))).matches();
  }
}
