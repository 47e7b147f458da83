package io.memtrace.analyzer.report.flame;

import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.LibraryText;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A stand-alone SVG flame graph. It has no script: tooltips are the browser's own. */
public final class FlameGraphReport {
  private static final int WIDTH = 1200;
  private static final int MARGIN = 12;
  private static final int ROW = 20;
  private static final int NOTE_ROW = 16;
  private static final int TITLE_ROWS = 44;
  private static final int LIBRARIES_NAMED = 5;
  private static final double CHARACTER = 7.25;
  private static final double THINNEST = 0.2;

  /** What a box says, and its colour. */
  record Look(String value, String details, String colour) {}

  private final StringBuilder svg = new StringBuilder();
  private final Function<Flame.Box, Look> looks;

  FlameGraphReport(Function<Flame.Box, Look> looks) {
    this.looks = looks;
  }

  public static void write(List<ProcessFigures> processes, Options options, OutputStream out)
      throws IOException {
    Flame flame = Flame.of(processes, options);
    new FlameGraphReport(box -> look(flame, box))
        .write(flame.title(), notes(flame, processes), flame.top(), out);
  }

  private static Look look(Flame flame, Flame.Box box) {
    return new Look(
        (box.estimated() ? "~" : "") + flame.metric().format(box.total()),
        "%s of all; own share %s"
            .formatted(Units.percent(box.total(), flame.total()), flame.metric().format(box.own())),
        colour(box));
  }

  void write(String heading, List<String> sentences, Flame.Box all, OutputStream out)
      throws IOException {
    int columns = (int) ((WIDTH - 2 * MARGIN) / CHARACTER);
    List<String> notes =
        sentences.stream()
            .flatMap(note -> Text.wrap(Text.visible(note), columns).stream())
            .toList();
    double scale = (WIDTH - 2.0 * MARGIN) / Math.max(1, all.total());
    int height = TITLE_ROWS + NOTE_ROW * notes.size() + ROW * depth(all, scale) + 2 * MARGIN;
    String title = Text.markup(heading);
    add(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" \
        font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12">
        <title>%s</title>
        <style>g:hover rect { stroke: #222 } g text { pointer-events: none }</style>
        <rect width="100%%" height="100%%" fill="#fdfcf9"/>
        <text x="%d" y="28" font-size="17" font-weight="bold">%s</text>
        """,
        WIDTH, height, WIDTH, height, title, MARGIN, title);
    for (int i = 0; i < notes.size(); i++) {
      int y = TITLE_ROWS + 4 + NOTE_ROW * i;
      add(
          "<text x=\"%d\" y=\"%d\" fill=\"#555\">%s</text>\n",
          MARGIN, y, Text.markup(notes.get(i)));
    }
    if (all.total() > 0) {
      draw(all, MARGIN, height - MARGIN - ROW, scale);
    }
    add("</svg>\n");
    out.write(svg.toString().getBytes(StandardCharsets.UTF_8));
  }

  private static List<String> notes(Flame flame, List<ProcessFigures> processes) {
    List<String> notes = new ArrayList<>();
    for (ProcessFigures process : processes) {
      notes.add(Caveats.headline(process));
      Caveats.origin(process.id()).ifPresent(notes::add);
      notes.addAll(Caveats.lines(process));
      Optional.ofNullable(flame.space())
          .flatMap(process::space)
          .flatMap(space -> LibraryText.line(space, LIBRARIES_NAMED))
          .ifPresent(notes::add);
    }
    notes.addAll(flame.notes());
    return notes;
  }

  private static int depth(Flame.Box box, double scale) {
    int deepest = 0;
    for (Flame.Box child : box.children()) {
      deepest = Math.max(deepest, child.total() * scale < THINNEST ? 0 : depth(child, scale));
    }
    return 1 + deepest;
  }

  private void draw(Flame.Box box, double x, int y, double scale) {
    double width = box.total() * scale;
    if (width < THINNEST) {
      return;
    }
    String label = Text.label(box.label());
    Look look = looks.apply(box);
    String tooltip = label + ": " + look.value + ", " + look.details;
    add("<g><title>%s</title>", Text.markup(tooltip));
    add(
        "<rect x=\"%.2f\" y=\"%d\" width=\"%.2f\" height=\"%d\" rx=\"2\" fill=\"%s\"/>",
        x, y, width > 3 ? width - 1 : width, ROW - 1, look.colour);
    int room = (int) ((width - 8) / CHARACTER);
    if (room >= 3) {
      String both = label + " (" + look.value + ")";
      String text =
          Text.width(both) <= room
              ? both
              : box.frame() ? Text.cutStart(label, room) : Text.cut(label, room);
      add("<text x=\"%.2f\" y=\"%d\">%s</text>", x + 4, y + 14, Text.markup(text));
    }
    add("</g>\n");
    double next = x;
    for (Flame.Box child : box.children()) {
      draw(child, next, y - ROW, scale);
      next += child.total() * scale;
    }
  }

  /** Warm for scopes and cool for stack frames. A label keeps its colour from graph to graph. */
  private static String colour(Flame.Box box) {
    int hash = (box.label().hashCode() * 0x9E3779B1) >>> 16;
    int light = 150 + hash % 70;
    int shade = 80 + (hash >> 8) % 50;
    return box.frame()
        ? String.format(Locale.ROOT, "#%02x%02xe8", shade + 50, light + 25)
        : String.format(Locale.ROOT, "#f8%02x%02x", light, shade);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  private void add(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments));
  }
}
