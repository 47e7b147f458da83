package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Lines of text for a person to read, collected and then written as UTF-8. */
public final class Page {
  private final Style style;
  private final StringBuilder text = new StringBuilder();

  public Page(Style style) {
    this.style = style;
  }

  public Style style() {
    return style;
  }

  /** Adds a line as it is. The caller has made users' text {@link Text#visible}. */
  public void line(String line) {
    text.append(line.stripTrailing()).append('\n');
  }

  /** Leaves an empty line, unless the page is empty. */
  public void gap() {
    text.append(text.isEmpty() ? "" : "\n");
  }

  public void heading(String heading) {
    gap();
    headline(heading);
  }

  /** A heading with no gap above it. */
  public void headline(String headline) {
    Text.wrap(Text.visible(headline), style.width()).forEach(line -> line(style.bold(line)));
  }

  public void paragraph(String paragraph) {
    Text.wrap(Text.visible(paragraph), style.width()).forEach(this::line);
  }

  /** A paragraph of small print. */
  public void note(String note) {
    Text.wrap(Text.visible(note), style.width()).forEach(line -> line(style.faint(line)));
  }

  public void warning(String warning) {
    String indent = "";
    for (String line : Text.wrap(Text.visible(warning), style.width() - 2)) {
      line(indent + style.yellow(line));
      indent = "  ";
    }
  }

  public long lines() {
    return text.chars().filter(c -> c == '\n').count();
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write(text.toString().getBytes(StandardCharsets.UTF_8));
  }
}
