package io.memtrace.analyzer.top;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.INVERSE;

import io.memtrace.analyzer.attach.AgentStatus.Holder;
import io.memtrace.analyzer.attach.AgentStatus.Space;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.top.Board.Row;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Lays a view out as lines that fit a terminal. */
final class Screen {
  private static final AttributedStyle FAINT = DEFAULT.faint();
  private static final double NEAR_LIMIT = 0.9;
  private static final int BAR = 40;

  private final View view;
  private final int width;
  private final int height;
  private final boolean colour;
  private final BoardText text;
  private final List<AttributedString> lines = new ArrayList<>();

  Screen(View view, int width, int height, boolean colour) {
    this.view = view;
    this.width = width;
    this.height = height;
    this.colour = colour;
    text = new BoardText(view.board, width);
  }

  /** {@code trouble} says why the figures may be old, or is empty. */
  List<AttributedString> lines(String trouble) {
    add(text.summary(), BOLD);
    bar(view.board.reading());
    String state = view.paused ? "Paused. Press p to go on." : trouble;
    if (!state.isEmpty()) {
      add(Text.visible(state), tint(BOLD, AttributedStyle.YELLOW));
    }
    text.caveats().stream().limit(height / 6).forEach(caveat -> add(caveat, FAINT));
    add("", DEFAULT);
    if (view.opened == null) {
      spaces();
      table();
    } else {
      stack(view.opened);
    }
    while (lines.size() < height - 1) {
      add("", DEFAULT);
    }
    add(
        view.opened == null
            ? "q quit  ↑↓ select  Enter stack  Tab space  p pause  s sort (by "
                + Text.key(view.order)
                + ")"
            : "q quit  ↑↓ scroll  Esc back  p pause",
        FAINT);
    return lines.subList(0, height);
  }

  private void bar(Reading reading) {
    if (reading.limit() > 0 && reading.resident() > 0) {
      double share = Math.min(1, (double) reading.resident() / reading.limit());
      int length = Math.min(BAR, width);
      int filled = (int) Math.round(share * length);
      add(
          "█".repeat(filled) + "░".repeat(length - filled),
          tint(DEFAULT, share >= NEAR_LIMIT ? AttributedStyle.RED : AttributedStyle.GREEN));
    }
  }

  /** If they do not all fit, it shows those up to the chosen one. */
  private void spaces() {
    AttributedStringBuilder line = new AttributedStringBuilder();
    line.styled(view.space == null ? INVERSE : DEFAULT, " all ");
    int chosenEnd = 0;
    for (Space space : view.spaces()) {
      boolean chosen = space.name().equals(view.space);
      line.append(' ');
      line.styled(
          chosen ? INVERSE : DEFAULT,
          " " + Text.label(space.name()) + " " + Units.size(space.live()) + " ");
      chosenEnd = chosen ? line.columnLength() : chosenEnd;
    }
    int start = Math.max(0, chosenEnd - width);
    AttributedString shown = line.columnSubSequence(start, start + width);
    // A wide character may straddle the start.
    lines.add(shown.columnLength() > width ? shown.subSequence(1, shown.length()) : shown);
  }

  private void table() {
    List<Row> rows = view.rows();
    add(rows.isEmpty() ? BoardText.NOTHING_HELD : text.headings(), BOLD);
    int room = Math.max(1, height - lines.size() - 1);
    int selection = view.selection();
    int first = selection / room * room;
    for (int i = first; i < Math.min(rows.size(), first + room); i++) {
      String line = text.line(rows.get(i));
      if (i == selection) {
        add(line + " ".repeat(Math.max(0, width - Text.width(line))), INVERSE);
      } else {
        boolean grows = rows.get(i).perSecond().orElse(0) > 0;
        add(line, grows ? tint(DEFAULT, AttributedStyle.YELLOW) : DEFAULT);
      }
    }
  }

  private void stack(Row row) {
    Holder holder = row.holder();
    String about = holder.estimated() ? "~" : "";
    Text.wrap(BoardText.describe(holder), width).forEach(line -> add(line, BOLD));
    add(
        "%s %s%s of %s in %s%s."
            .formatted(
                view.isOpenedGone() ? "It is no longer listed. It held" : "It holds",
                about,
                Units.size(holder.live()),
                Text.label(holder.space()),
                about,
                Units.count(holder.count(), "allocation")),
        DEFAULT);
    if (holder.stacks() > 1) {
      add(
          "This is the largest of its %s, with %s%s."
              .formatted(
                  Units.count(holder.stacks(), "stack"), about, Units.size(holder.stackLive())),
          DEFAULT);
    }
    add("", DEFAULT);
    List<String> frames = holder.stack().frames();
    if (holder.library() != null && view.scroll == 0) {
      add("  in " + Text.visible(holder.library()), FAINT);
    }
    if (frames.isEmpty()) {
      add("No stack was taken for this memory.", DEFAULT);
    }
    for (int i = frames.size() - 1 - view.scroll; i >= 0 && lines.size() < height - 1; i--) {
      String frame = Text.cutStart(Text.visible(frames.get(i)), Math.max(1, width - 5));
      add("  at " + frame, OwnCode.DEFAULT.isOwn(frames.get(i)) ? BOLD : FAINT);
    }
  }

  private AttributedStyle tint(AttributedStyle style, int hue) {
    return colour ? style.foreground(hue) : style;
  }

  private void add(String line, AttributedStyle style) {
    lines.add(new AttributedString(Text.cut(line, width), style));
  }
}
