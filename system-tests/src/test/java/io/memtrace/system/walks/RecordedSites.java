package io.memtrace.system.walks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** The last balance of each site in a recording, as the JDK's reader gives it. */
final class RecordedSites {
  /** Its scope is the last label of its path. Its frames are innermost first. */
  record Site(
      String scope,
      String space,
      String library,
      List<String> frames,
      long live,
      boolean estimated) {}

  private static final List<String> KINDS = List.of("path", "space", "library", "frame", "stack");

  private RecordedSites() {}

  static List<Site> read(Path file) throws IOException {
    Map<String, String> names = new HashMap<>();
    Map<List<Integer>, RecordedEvent> latest = new HashMap<>();
    for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
      if (event.getEventType().getName().equals("memtrace.Name")) {
        String text = event.getString("text");
        for (String kind : KINDS) {
          if (event.getInt(kind) != 0) {
            names.put(kind + event.getInt(kind), text.substring(0, text.lastIndexOf(" #")));
          }
        }
      } else if (event.getEventType().getName().equals("memtrace.SiteBalance")) {
        latest.merge(
            Stream.of("path", "space", "library", "stack").map(event::getInt).toList(),
            event,
            (one, other) -> one.getLong("number") > other.getLong("number") ? one : other);
      }
    }
    return latest.values().stream().map(balance -> site(balance, names)).toList();
  }

  private static Site site(RecordedEvent balance, Map<String, String> names) {
    return new Site(
        names.get("path" + balance.getInt("path")),
        names.get("space" + balance.getInt("space")),
        names.getOrDefault("library" + balance.getInt("library"), ""),
        Stream.of(names.get("stack" + balance.getInt("stack")).split(" ", -1))
            .map(id -> names.get("frame" + Integer.parseInt(id, 36)))
            .toList(),
        balance.getLong("liveBytes"),
        balance.getBoolean("estimated"));
  }
}
