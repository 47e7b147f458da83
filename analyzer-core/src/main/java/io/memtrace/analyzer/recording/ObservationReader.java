package io.memtrace.analyzer.recording;

import static java.util.Map.entry;

import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.jfr.ConstantPools;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Records;
import io.memtrace.analyzer.jfr.Struct;
import io.memtrace.analyzer.jfr.Type;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.model.ResidentSample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Turns one chunk's events about the whole process, mostly the JDK's, into observations. */
final class ObservationReader {
  /** Version 1 of cgroups says "no limit" with a number near the largest long. */
  static final long IMPOSSIBLE_SIZE = 1L << 56;

  /** In the order of {@link ResidentKind}. */
  private static final List<String> BREAKDOWN_FIELDS =
      List.of(
          "javaHeap threadStacks metaspace code mallocInUse mallocKept mappedFiles other"
              .split(" "));

  private static final Map<String, BiConsumer<ObservationReader, Struct>> READERS =
      Map.ofEntries(
          entry("memtrace.Reading", (in, event) -> in.resident(event, "resident", "peakResident")),
          entry("memtrace.Breakdown", ObservationReader::breakdown),
          entry("memtrace.Threads", ObservationReader::threadGroup),
          entry("memtrace.ClassLoaders", ObservationReader::loaders),
          entry("jdk.ResidentSetSize", (in, event) -> in.resident(event, "size", "peak")),
          entry("jdk.ContainerConfiguration", positive(Quantity.CONTAINER_LIMIT, "memoryLimit")),
          entry("jdk.ContainerMemoryUsage", positive(Quantity.CONTAINER_USAGE, "memoryUsage")),
          entry("jdk.GCHeapConfiguration", positive(Quantity.MAX_HEAP, "maxSize")),
          entry("jdk.JavaThreadStatistics", positive(Quantity.THREADS, "activeCount")),
          entry("jdk.GCHeapSummary", ObservationReader::collection),
          entry("jdk.GCHeapMemoryUsage", ObservationReader::heap),
          entry("jdk.MetaspaceSummary", ObservationReader::metaspace),
          entry("jdk.CodeCacheStatistics", ObservationReader::codeCache),
          entry("jdk.DirectBufferStatistics", ObservationReader::directBuffers),
          entry("jdk.NativeMemoryUsage", ObservationReader::nativeCategory),
          entry("jdk.BooleanFlag", ObservationReader::flag),
          entry("jdk.LongFlag", ObservationReader::flag),
          entry("jdk.JVMInformation", ObservationReader::jvmStart),
          entry("jdk.ThreadStart", ObservationReader::threadAlive),
          entry("jdk.ThreadAllocationStatistics", ObservationReader::threadAlive),
          entry("jdk.ThreadEnd", ObservationReader::threadEnded),
          entry("jdk.ClassLoaderStatistics", (in, event) -> in.loaderLists.add(event, in.time)),
          entry("jdk.Shutdown", (in, event) -> in.found.add(new Observation.Exit(in.time, false))),
          entry(
              "jdk.DumpReason", (in, event) -> in.found.add(new Observation.Exit(in.time, true))));

  private final Names names;
  private final ThreadsAndStacks stacks;
  private final LoaderLists loaderLists = new LoaderLists();
  private final List<Observation> found = new ArrayList<>();
  private long time;

  private ObservationReader(Names names, ThreadsAndStacks stacks) {
    this.names = names;
    this.stacks = stacks;
  }

  /** In order of time. */
  static List<Observation> read(IndexedChunk indexed, Names names, ThreadsAndStacks stacks) {
    ObservationReader in = new ObservationReader(names, stacks);
    ConstantPools pools = indexed.pools();
    Records records = indexed.records();
    while (records.next()) {
      Type type = indexed.eventTypes.metadata.type(records.typeId());
      BiConsumer<ObservationReader, Struct> reader = type == null ? null : READERS.get(type.name());
      if (reader != null) {
        try {
          Struct event = pools.event(records.offset());
          in.time = indexed.chunk.header().nanosAt(event.number("startTime"));
          reader.accept(in, event);
        } catch (FormatException e) {
          indexed.damaged(records.offset(), e);
        }
      }
      records.passOver(indexed.eventTypes.onlyCounted);
    }
    in.found.addAll(in.loaderLists.byType());
    in.found.sort(Comparator.comparingLong(Observation::time));
    return in.found;
  }

  /** For a field that has 0 or less if it could not be measured. */
  private static BiConsumer<ObservationReader, Struct> positive(Quantity quantity, String field) {
    return (in, event) -> {
      if (event.number(field) > 0) {
        in.level(quantity, "", event.number(field));
      }
    };
  }

  private void level(Quantity quantity, String of, long value) {
    if (isSize(value)) {
      found.add(new Observation.Level(time, quantity, of, value));
    }
  }

  private static boolean isSize(long value) {
    return value >= 0 && value < IMPOSSIBLE_SIZE;
  }

  private void resident(Struct event, String now, String peak) {
    positive(Quantity.RESIDENT, now).accept(this, event);
    positive(Quantity.PEAK_RESIDENT, peak).accept(this, event);
  }

  private void breakdown(Struct event) {
    Map<ResidentKind, Long> parts = new EnumMap<>(ResidentKind.class);
    for (ResidentKind kind : ResidentKind.values()) {
      long bytes = event.number(BREAKDOWN_FIELDS.get(kind.ordinal()));
      if (isSize(bytes)) {
        parts.put(kind, bytes);
      }
    }
    long resident = event.number("resident");
    if (resident > 0 && isSize(resident)) {
      found.add(
          new Observation.Breakdown(
              new ResidentSample(time, resident, Map.copyOf(parts)),
              Math.max(0, event.number("trackedMappings"))));
      level(Quantity.HEAP_COUNTED_AGAIN, "", event.number("heapCountedAgain"));
    }
  }

  private void threadGroup(Struct event) {
    CallStack stack = names.stacks().getOrDefault((int) event.number("stack"), CallStack.NONE);
    found.add(
        new Observation.Threads(time, withoutSerial(event, "name"), event.number("count"), stack));
  }

  private void loaders(Struct event) {
    found.add(new Observation.Loaders(time, withoutSerial(event, "type"), event.number("count")));
  }

  private static String withoutSerial(Struct event, String field) {
    return Objects.requireNonNullElse(SerialText.of(event, field), "");
  }

  private static String text(Struct event, String field) {
    return Objects.requireNonNullElse(event.text(field), "");
  }

  private void collection(Struct event) {
    Struct space = event.struct("heapSpace");
    if (space != null) {
      boolean after = text(event, "when").startsWith("After");
      heap(space.number("committedSize"), event.number("heapUsed"), after);
    }
  }

  private void heap(Struct event) {
    heap(event.number("committed"), event.number("used"), false);
  }

  private void heap(long committed, long used, boolean afterCollection) {
    if (isSize(committed) && isSize(used)) {
      found.add(new Observation.Heap(time, committed, used, afterCollection));
    }
  }

  private void metaspace(Struct event) {
    Struct sizes = event.struct("metaspace");
    if (sizes != null) {
      positive(Quantity.METASPACE, "committed").accept(this, sizes);
    }
  }

  private void codeCache(Struct event) {
    long reserved = event.number("reservedTopAddress") - event.number("startAddress");
    level(
        Quantity.CODE_CACHE,
        text(event, "codeBlobType"),
        reserved - event.number("unallocatedCapacity"));
  }

  private void directBuffers(Struct event) {
    level(Quantity.DIRECT_BUFFERS, "", event.number("memoryUsed"));
  }

  /** The event does not look how much of a stack is in use: its "committed" stays near nothing. */
  private void nativeCategory(Struct event) {
    if (text(event, "type").equals("Thread Stack")) {
      level(Quantity.RESERVED_STACKS, "", event.number("reserved"));
    } else {
      level(Quantity.NMT, text(event, "type"), event.number("committed"));
    }
  }

  private void flag(Struct event) {
    switch (text(event, "name")) {
      case "AlwaysPreTouch" -> level(Quantity.HEAP_PRETOUCHED, "", event.flag("value") ? 1 : 0);
      case "ThreadStackSize" -> level(Quantity.STACK_SIZE, "", event.number("value") * 1024);
      default -> {}
    }
  }

  private void jvmStart(Struct event) {
    long nanos = event.number("jvmStartTime") * 1_000_000;
    found.add(new Observation.Level(time, Quantity.JVM_START, "", nanos));
  }

  private void threadAlive(Struct event) {
    Struct thread = threadOf(event);
    if (thread != null && thread.text("javaName") != null) {
      CallStack stack = stacks.stack(event.reference("stackTrace"));
      found.add(
          new Observation.ThreadAlive(
              time,
              thread.number("javaThreadId"),
              text(thread, "javaName"),
              stack == null ? CallStack.NONE : stack));
    }
  }

  private void threadEnded(Struct event) {
    Struct thread = threadOf(event);
    if (thread != null) {
      found.add(new Observation.ThreadEnded(time, thread.number("javaThreadId")));
    }
  }

  private static @Nullable Struct threadOf(Struct event) {
    return event.struct(event.type().indexOf("thread") >= 0 ? "thread" : "eventThread");
  }
}
