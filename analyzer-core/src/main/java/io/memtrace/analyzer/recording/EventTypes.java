package io.memtrace.analyzer.recording;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.jfr.Metadata;
import io.memtrace.analyzer.jfr.Projection;
import io.memtrace.analyzer.jfr.Projections;
import io.memtrace.analyzer.jfr.Type;
import org.jspecify.annotations.Nullable;

/** What the event types of one chunk's metadata are to memtrace, found by name. */
final class EventTypes {
  /** What the first pass does with an event. */
  enum Role {
    NUMBERED,
    CHECKPOINT,
    NAME,
    GAUGE,
    JVM,
    ENVIRONMENT,
    DATA_LOSS,
    CRASH
  }

  final Metadata metadata;
  private final LongObjectHashMap<Role> roles = new LongObjectHashMap<>();

  /** Each is tagged with the ordinal of its {@link EventKind}. */
  final Projections numbered = new Projections();

  /** Those of the role {@link Role#NUMBERED}. */
  final Projections onlyCounted = new Projections();

  @Nullable Type threadType;
  @Nullable Type stackType;

  /** Whether async-profiler wrote the chunk, in a version that can record native allocations. */
  boolean isProfilers;

  EventTypes(Metadata metadata) {
    this.metadata = metadata;
    for (Type type : metadata.types()) {
      switch (type.name()) {
        case "java.lang.Thread" -> threadType = type;
        case "jdk.types.StackTrace" -> stackType = type;
        case "profiler.Malloc" -> isProfilers = true;
        case "jdk.JVMInformation" -> roles.put(type.id(), Role.JVM);
        case "jdk.InitialEnvironmentVariable" -> roles.put(type.id(), Role.ENVIRONMENT);
        case "jdk.DataLoss" -> roles.put(type.id(), Role.DATA_LOSS);
        case "jdk.DumpReason" -> roles.put(type.id(), Role.CRASH);
        case "memtrace.Name" -> roles.put(type.id(), Role.NAME);
        default -> classify(type);
      }
    }
  }

  @Nullable Role role(long typeId) {
    return roles.get(typeId);
  }

  private void classify(Type type) {
    if (GaugeReader.READERS.containsKey(type.name())) {
      roles.put(type.id(), Role.GAUGE);
    }
    for (EventKind kind : EventKind.values()) {
      if (kind.typeName().equals(type.name())) {
        roles.put(type.id(), kind == EventKind.CHECKPOINT ? Role.CHECKPOINT : Role.NUMBERED);
        Projection projection = new Projection(type, kind.fieldNames(), (byte) kind.ordinal());
        if (projection.fills(kind.column(Field.NUMBER))) {
          numbered.add(projection);
        }
        if (kind != EventKind.CHECKPOINT) {
          onlyCounted.add(projection);
        }
      }
    }
  }
}
