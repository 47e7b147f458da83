package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Observation.Loaders;
import io.memtrace.analyzer.jfr.Struct;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up, by type, the lists of all class loaders that the JDK writes at a chunk's two ends. */
final class LoaderLists {
  /** The events of one list follow each other far more closely. */
  private static final long BETWEEN_LISTS_NANOS = 200_000_000;

  private record Listed(long time, long id, String type) {}

  private final List<Listed> listed = new ArrayList<>();

  void add(Struct event, long time) {
    Struct loader = event.struct("classLoader");
    Struct type = loader == null ? null : loader.struct("type");
    String name = type == null ? null : type.text("name");
    if (name != null) {
      listed.add(
          new Listed(time, event.number("classLoaderData"), name.replace('/', '.').intern()));
    }
  }

  List<Loaders> byType() {
    listed.sort(Comparator.comparingLong(Listed::time));
    List<Loaders> sums = new ArrayList<>();
    Map<String, Loaders> current = new HashMap<>();
    Set<Long> ids = new HashSet<>();
    long began = 0;
    long previous = 0;
    for (Listed each : listed) {
      if (each.time - previous > BETWEEN_LISTS_NANOS || ids.contains(each.id)) {
        sums.addAll(current.values());
        ids.clear();
        began = each.time;
        current.replaceAll((type, unused) -> new Loaders(each.time, type, 0));
      }
      ids.add(each.id);
      previous = each.time;
      Loaders before = current.getOrDefault(each.type, new Loaders(began, each.type, 0));
      current.put(each.type, new Loaders(began, each.type, before.count() + 1));
    }
    sums.addAll(current.values());
    return sums;
  }
}
