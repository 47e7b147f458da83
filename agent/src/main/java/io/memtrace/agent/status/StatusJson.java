package io.memtrace.agent.status;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import io.memtrace.internal.snapshot.Holding;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import io.memtrace.internal.snapshot.SpaceSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes what the command's {@code AgentStatus} reads. Their versions may differ, so keys are only
 * ever added.
 */
final class StatusJson {
  /** Of each space. It bounds the garbage that a question leaves in the program's heap. */
  private static final int MOST_HOLDERS = 200;

  /** The holdings that read the same in a table. */
  private static final class Holder {
    Holding largest;
    long bytes;
    long count;
    int stacks;
    boolean estimated;

    Holder(Holding first) {
      largest = first;
    }

    void add(Holding holding) {
      largest = holding.bytes() > largest.bytes() ? holding : largest;
      bytes += holding.bytes();
      count += holding.count();
      stacks++;
      estimated |= holding.estimated();
    }
  }

  private final StringBuilder json = new StringBuilder();

  /** Each frame's text is written once, and a stack lists indexes. */
  private final Map<String, Integer> frames = new LinkedHashMap<>();

  private StatusJson() {}

  static String of(LedgerSnapshot snapshot) {
    StatusJson status = new StatusJson();
    status.json.append("{\"lost\":").append(snapshot.lostReports());
    status.key("late_start").append(LateStart.millis());
    status.list("notices", Notices.all(), status::text);
    status.list("spaces", snapshot.spaces(), status::space);
    status.list("frames", status.frames.keySet(), status::text);
    return status.json.append('}').toString();
  }

  private void space(SpaceSnapshot space) {
    List<Holder> holders = holdersOf(space);
    json.append("{\"live\":").append(space.liveBytes());
    text("name", space.name());
    key("faults").append(space.faults());
    key("unlisted").append(Math.max(0, holders.size() - MOST_HOLDERS));
    list("holders", holders.subList(0, Math.min(holders.size(), MOST_HOLDERS)), this::holder);
    json.append('}');
  }

  private static List<Holder> holdersOf(SpaceSnapshot space) {
    Map<List<?>, Holder> holders = new HashMap<>();
    for (Holding holding : space.holdings()) {
      List<?> key =
          Arrays.asList(holding.node().id(), holding.site(), markOf(holding), holding.lastSeenAt());
      holders.computeIfAbsent(key, unused -> new Holder(holding)).add(holding);
    }
    List<Holder> sorted = new ArrayList<>(holders.values());
    sorted.sort(Comparator.comparingLong(holder -> -holder.bytes));
    return sorted;
  }

  /** Such as {@code (pool:netty)}. */
  private static @Nullable String markOf(Holding holding) {
    Stack stack = holding.stack();
    String only = stack != null && stack.depth() == 1 ? Sites.STACKS.text(stack, 0) : "";
    return only.startsWith("(") ? only : null;
  }

  private void holder(Holder holder) {
    Holding largest = holder.largest;
    Stack stack = largest.stack();
    json.append("{\"live\":").append(holder.bytes);
    key("count").append(holder.count);
    key("estimated").append(holder.estimated);
    list("path", largest.path(), this::text);
    text("site", largest.site());
    text("last_seen", largest.lastSeenAt());
    key("stacks").append(holder.stacks);
    key("stack_live").append(largest.bytes());
    text("library", largest.library());
    list(
        "stack",
        stack == null ? List.of() : Sites.STACKS.framesOf(stack),
        frame -> json.append(frames.computeIfAbsent(frame, unused -> frames.size()).intValue()));
    json.append('}');
  }

  private <T> void list(String key, Collection<T> items, Consumer<T> writer) {
    key(key).append('[');
    String comma = "";
    for (T item : items) {
      json.append(comma);
      writer.accept(item);
      comma = ",";
    }
    json.append(']');
  }

  private StringBuilder key(String key) {
    return json.append(",\"").append(key).append("\":");
  }

  private void text(String key, @Nullable String text) {
    if (text != null) {
      key(key);
      text(text);
    }
  }

  private void text(String text) {
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        json.append(c < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
      } else {
        json.append(c);
      }
    }
    json.append('"');
  }
}
