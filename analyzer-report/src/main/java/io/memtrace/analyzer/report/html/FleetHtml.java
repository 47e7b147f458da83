package io.memtrace.analyzer.report.html;

import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.report.json.FleetJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A fleet on one page: the spread of resident size, the holders and each replica's verdict. */
public final class FleetHtml {
  private FleetHtml() {}

  public static void write(Fleet fleet, OutputStream out) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    FleetJson.write(fleet, json);
    Document.writeFleet(Document.pack(json.toByteArray()), out);
  }
}
