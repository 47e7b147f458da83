package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Frames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the ledger's call stacks together from the texts of their Name events. */
final class LedgerStacks {
  private static final String UNKNOWN = "(unknown)";

  private LedgerStacks() {}

  /** A stack's text has the ids of its frames in base 36, innermost first. */
  static Map<Integer, CallStack> resolve(Map<Integer, String> stacks, Map<Integer, String> frames) {
    Map<String, String> byId = new HashMap<>();
    frames.forEach(
        (id, text) -> byId.put(Integer.toString(id, 36), Frames.isLeftOut(text) ? "" : text));
    Map<List<String>, CallStack> distinct = new HashMap<>(Map.of(List.of(), CallStack.NONE));
    Map<Integer, CallStack> resolved = new HashMap<>();
    stacks.forEach(
        (id, text) -> {
          List<String> kept = new ArrayList<>();
          for (String frame : text.split(" ", -1)) {
            kept.add(frame.isEmpty() ? "" : byId.getOrDefault(frame, UNKNOWN));
          }
          kept.removeIf(String::isEmpty);
          Collections.reverse(kept);
          // With a frame missing, the next one would be taken for the site.
          List<String> whole = kept.contains(UNKNOWN) ? List.of() : List.copyOf(kept);
          resolved.put(id, distinct.computeIfAbsent(whole, CallStack::new));
        });
    return resolved;
  }
}
