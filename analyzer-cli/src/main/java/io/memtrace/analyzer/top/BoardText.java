package io.memtrace.analyzer.top;

import io.memtrace.analyzer.attach.AgentStatus;
import io.memtrace.analyzer.attach.AgentStatus.Holder;
import io.memtrace.analyzer.attach.AgentStatus.Space;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.top.Board.Row;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The words and columns of a board, on a screen or in a pipe. All of it is safe to print. */
final class BoardText {
  static final String NOTHING_HELD = "No tracked memory is held.";

  private static final int PLAIN_ROWS = 30;

  /** Below this width, the columns of rates and counts make way for the holder. */
  private static final int WIDE = 100;

  private final Board board;
  private final boolean wide;
  private final int spaceWidth;

  BoardText(Board board, int width) {
    this.board = board;
    wide = width >= WIDE;
    spaceWidth =
        board.rows().stream()
            .mapToInt(row -> Text.width(Text.label(row.holder().space())))
            .reduce("Space".length(), Math::max);
  }

  /** Prints the largest holders once. */
  void print(Page page) {
    page.line(summary());
    caveats().forEach(page::paragraph);
    page.gap();
    if (board.rows().isEmpty()) {
      page.paragraph(NOTHING_HELD);
      return;
    }
    page.line(headings());
    board.rows().stream().limit(PLAIN_ROWS).forEach(row -> page.line(line(row)));
    if (board.rows().size() > PLAIN_ROWS) {
      page.note("These are the largest " + PLAIN_ROWS + "; --format json lists more.");
    }
  }

  String summary() {
    Reading reading = board.reading();
    String summary = "process " + reading.pid();
    if (reading.resident() == 0) {
      return summary;
    }
    summary += ": " + Units.size(reading.resident()) + " resident";
    if (reading.limit() > 0) {
      String share = Units.percent(reading.resident(), reading.limit());
      summary += ", " + share + " of the limit of " + Units.size(reading.limit());
    } else {
      summary += ", no limit";
    }
    return board.nanos() <= 0
        ? summary
        : summary
            + ", "
            + Units.change(board.residentGrowth())
            + " in "
            + Units.duration(board.nanos());
  }

  List<String> caveats() {
    AgentStatus status = board.reading().status();
    List<String> caveats = new ArrayList<>();
    if (status.lateStart() != 0) {
      Duration age =
          Duration.between(Instant.ofEpochMilli(status.lateStart()), board.reading().time());
      caveats.add(
          "Tracking began late, "
              + Units.duration(age.toNanos())
              + " ago. Older memory is not listed.");
    }
    if (status.lostReports() > 0) {
      caveats.add(
          "NOT EXACT: " + Units.count(status.lostReports(), "call") + " could not be counted.");
    }
    for (Space space : status.spaces()) {
      if (!space.complete()) {
        caveats.add(Text.label(space.name()) + " is not complete; memtrace attach says why.");
      }
      if (space.unlisted() > 0) {
        long rest = space.live() - space.holders().stream().mapToLong(Holder::live).sum();
        caveats.add(
            "%s has %s more in %s."
                .formatted(
                    Text.label(space.name()),
                    Units.size(rest),
                    Units.count(space.unlisted(), "smaller holder")));
      }
    }
    return caveats;
  }

  String headings() {
    return columns("Live", "Growth", "Per second", "Count", "Space", "Holder");
  }

  String line(Row row) {
    Holder holder = row.holder();
    String about = holder.estimated() ? "~" : "";
    return columns(
        about + Units.size(holder.live()),
        change(about, row.growth()),
        change(about, row.perSecond()),
        about + Units.count(holder.count()),
        Text.label(holder.space()),
        describe(holder));
  }

  /** For example "Exporter.handle:41, through Deflater.&lt;init&gt;, in export/run". */
  static String describe(Holder holder) {
    List<String> parts = new ArrayList<>();
    String through = holder.stacks() == 1 ? OwnCode.DEFAULT.through(holder.stack()) : null;
    if (holder.site() != null) {
      parts.add(holder.site());
    } else if (holder.stack().pool() != null) {
      parts.add("memory of " + holder.stack().pool());
    } else if (holder.stack().mark() != null) {
      parts.add(holder.stack().mark());
    } else {
      parts.add(holder.stack().isEmpty() ? "(no site)" : "(library code)");
    }
    if (holder.lastSeen() != null) {
      parts.add("last seen at " + holder.lastSeen());
    }
    if (!holder.path().equals(List.of("(unscoped)"))) {
      parts.add("in " + String.join("/", holder.path().stream().map(Text::label).toList()));
    }
    if (through != null) {
      parts.add("through " + through);
    }
    return Text.visible(String.join(", ", parts));
  }

  private static String change(String about, OptionalLong bytes) {
    return bytes.isEmpty()
        ? ""
        : bytes.getAsLong() == 0 ? "0" : about + Units.change(bytes.getAsLong());
  }

  private String columns(
      String live, String growth, String rate, String count, String space, String holder) {
    return "%9s %10s".formatted(live, growth)
        + (wide ? " %10s %10s".formatted(rate, count) : "")
        + "  "
        + space
        + " ".repeat(spaceWidth - Text.width(space) + 2)
        + holder;
  }
}
