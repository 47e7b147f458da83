package io.memtrace.analyzer.top;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jspecify.annotations.Nullable;

/** The user's terminal, taken over until this is closed. */
final class FullScreen implements AutoCloseable {
  private static final Size USUAL = Size.of(80, 24);

  private final Terminal terminal;
  private final Attributes before;
  private final Display display;
  private Size size = Size.of(0, 0);

  private FullScreen(Terminal terminal) {
    this.terminal = terminal;
    before = terminal.enterRawMode();
    // Or else Ctrl-Z would hand the shell a terminal in this state.
    Attributes raw = terminal.getAttributes();
    raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
    terminal.setAttributes(raw);
    terminal.puts(Capability.enter_ca_mode);
    terminal.puts(Capability.cursor_invisible);
    display = new Display(terminal, true);
  }

  /** Empty unless both standard input and output are a terminal that can move its cursor. */
  static Optional<FullScreen> open() throws IOException {
    Terminal terminal;
    try {
      terminal =
          TerminalBuilder.builder()
              .system(true)
              .systemOutput(TerminalBuilder.SystemOutput.SysOut)
              .ffm(false)
              .dumb(false)
              .nativeSignals(false)
              .graphemeCluster(false)
              .encoding(StandardCharsets.UTF_8)
              .build();
    } catch (IllegalStateException noTerminal) {
      return Optional.empty();
    }
    if (terminal.getStringCapability(Capability.cursor_address) == null) {
      terminal.close();
      return Optional.empty();
    }
    return Optional.of(new FullScreen(terminal));
  }

  /** Only on the thread that closes this: JLine changes the terminal's settings as it reads. */
  @Nullable Key pollKey() throws IOException {
    return Key.read(terminal.reader());
  }

  /** With {@code afresh}, it does not trust what the terminal shows. */
  void draw(View view, String trouble, boolean colour, boolean afresh) {
    Size told = terminal.getSize();
    Size now = told.getColumns() > 0 && told.getRows() > 0 ? told : USUAL;
    if (afresh || !now.equals(size)) {
      size = now;
      display.clear();
      display.resize(size);
    }
    // Terminals differ on what writing into the last column does.
    Screen screen = new Screen(view, Math.max(1, size.getColumns() - 1), size.getRows(), colour);
    display.update(new ArrayList<>(screen.lines(trouble)), 0);
  }

  @Override
  public void close() throws IOException {
    try (terminal) {
      terminal.puts(Capability.cursor_normal);
      if (!terminal.puts(Capability.exit_ca_mode)) {
        terminal.puts(Capability.clear_screen);
      }
      terminal.flush();
      terminal.setAttributes(before);
    }
  }
}
