package io.memtrace.analyzer.top;

import java.io.IOException;
import java.util.List;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/** What the user can ask for, and what a terminal sends for it. */
enum Key {
  UP("k", "\u001b[A", "\u001bOA"),
  DOWN("j", "\u001b[B", "\u001bOB"),
  PAGE_UP("\u001b[5~"),
  PAGE_DOWN("\u001b[6~"),
  NEXT_SPACE("\t", "\u001b[C", "\u001bOC"),
  PREVIOUS_SPACE("\u001b[Z", "\u001b[D", "\u001bOD"),
  OPEN("\r", "\n"),
  BACK("\u001b", "\u007f", "\b"),
  SORT("s"),
  PAUSE("p", " "),
  REPAINT("\f"),
  /** Ctrl-C, Ctrl-D and Ctrl-\ too, which the terminal passes on as characters. */
  QUIT("q", "\u0003", "\u0004", "\u001c"),
  OTHER;

  private static final int ESCAPE = 0x1b;

  /** How long the rest of a sequence may take, before an escape counts as a key of its own. */
  private static final long SEQUENCE_MILLIS = 100;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is.
  private final List<String> sequences;

  Key(String... sequences) {
    this.sequences = List.of(sequences);
  }

  /** Waits a moment for a key, and gives null without one. The input's end is {@link #QUIT}. */
  static @Nullable Key read(NonBlockingReader reader) throws IOException {
    int next = reader.read(SEQUENCE_MILLIS);
    if (next < 0) {
      return next == NonBlockingReader.READ_EXPIRED ? null : QUIT;
    }
    StringBuilder sequence = new StringBuilder().append((char) next);
    int second = next == ESCAPE ? reader.peek(SEQUENCE_MILLIS) : 0;
    if (second == '[' || second == 'O') {
      sequence.append((char) reader.read());
      // Parameters lie below '@', and the first other character ends the sequence.
      do {
        next = reader.read(SEQUENCE_MILLIS);
        sequence.append((char) next);
      } while (next >= ' ' && next < '@');
    }
    for (Key key : values()) {
      if (key.sequences.contains(sequence.toString())) {
        return key;
      }
    }
    return OTHER;
  }
}
