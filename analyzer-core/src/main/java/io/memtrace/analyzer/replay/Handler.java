package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import java.util.function.Consumer;

/**
 * Replays one kind of event. With a switch in its place, the JIT would compile all cases as one
 * method, anew for each rare event. With an interface, each call would search a table.
 */
abstract class Handler {
  /** For a rare event. */
  static Handler of(Consumer<Event> action) {
    return new Handler() {
      @Override
      void handle(Event event) {
        action.accept(event);
      }
    };
  }

  abstract void handle(Event event);
}
