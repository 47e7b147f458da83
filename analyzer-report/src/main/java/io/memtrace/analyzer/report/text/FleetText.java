package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.page.Page;
import java.io.IOException;
import java.io.OutputStream;

/** A fleet's summary on one screen. */
public final class FleetText {
  private FleetText() {}

  /** With {@code all}, no list is cut short. */
  public static void write(Fleet fleet, Style style, boolean all, OutputStream out)
      throws IOException {
    Page page = new Page(style);
    page.paragraph(fleet.headline());
    page.writeTo(out);
  }
}
