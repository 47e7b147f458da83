package io.memtrace.analyzer.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Puts the template, the styles, the script and the data into one file. */
final class Document {
  /** Larger data is compressed. Smaller data stays as it is, so that a text search finds it. */
  private static final int PLAIN_BYTES = 1_500_000;

  /** Each comes after those that it imports. Their top-level names must all differ. */
  private static final List<String> MODULES =
      List.of(
          "dom",
          "shell",
          "units",
          "paths",
          "view",
          "verdict",
          "sites",
          "holders",
          "summary",
          "lanes",
          "readings",
          "kinds",
          "pointer",
          "marks",
          "chart",
          "timeline",
          "boxes",
          "flame",
          "columns",
          "table",
          "rest",
          "main");

  private static final List<String> STYLES =
      List.of("theme", "page", "verdict", "charts", "tables");

  private static final List<String> FLEET_MODULES =
      List.of("dom", "shell", "units", "listing", "verdicts", "spread", "fleet");
  private static final List<String> FLEET_STYLES = List.of("theme", "page", "fleet");

  private static final Pattern IMPORT_OR_EXPORT = Pattern.compile("(?m)^import [^;]*;\\R|^export ");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  /** What differs from page to page in {@code shell.html}. */
  private record Parts(String title, String command, String body, String style, String script) {}

  private Document() {}

  /** JSON as text that cannot end its element: escaped, or else as gzip in Base64. */
  static String pack(byte[] json) throws IOException {
    if (json.length <= PLAIN_BYTES) {
      String escaped = new String(json, UTF_8).replace("<", "\\u003c");
      if (escaped.length() <= PLAIN_BYTES) {
        return escaped;
      }
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(Base64.getEncoder().wrap(packed))) {
      gzip.write(json);
    }
    return packed.toString(UTF_8);
  }

  static void write(String data, OutputStream out) throws IOException {
    Properties webJar = new Properties();
    webJar.load(new StringReader(read("/META-INF/maven/org.webjars.npm/uplot/pom.properties")));
    String uplot = "/META-INF/resources/webjars/uplot/" + webJar.getProperty("version");
    StringBuilder script = new StringBuilder();
    script.append("/* uPlot\n").append(read(uplot + "/LICENSE")).append("*/\n");
    script.append(read(uplot + "/dist/uPlot.iife.min.js"));
    script.append(modules(MODULES));
    String style = read(uplot + "/dist/uPlot.min.css") + sheets(STYLES);
    fill(new Parts("report", "analyze", "page.html", style, script.toString()), data, out);
  }

  static void writeFleet(String data, OutputStream out) throws IOException {
    String script = modules(FLEET_MODULES);
    fill(new Parts("fleet", "fleet", "fleet.html", sheets(FLEET_STYLES), script), data, out);
  }

  private static String modules(List<String> names) throws IOException {
    StringBuilder script = new StringBuilder();
    for (String module : names) {
      script.append('\n').append(IMPORT_OR_EXPORT.matcher(read(module + ".js")).replaceAll(""));
    }
    return script.toString();
  }

  private static String sheets(List<String> names) throws IOException {
    StringBuilder style = new StringBuilder();
    for (String sheet : names) {
      style.append('\n').append(read(sheet + ".css"));
    }
    return style.toString();
  }

  private static void fill(Parts parts, String data, OutputStream out) throws IOException {
    Map<String, String> values =
        Map.of(
            "title", parts.title,
            "command", parts.command,
            "body", read(parts.body),
            "style", parts.style,
            "script", parts.script,
            "hash", sha256(parts.script),
            "data", data);
    String page =
        PLACEHOLDER
            .matcher(read("shell.html"))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)))));
    out.write(page.getBytes(UTF_8));
  }

  /** A browser hashes the script after it has made every line end a line feed. */
  private static String read(String resource) throws IOException {
    try (InputStream in = Document.class.getResourceAsStream(resource)) {
      byte[] bytes = Objects.requireNonNull(in, resource).readAllBytes();
      return new String(bytes, UTF_8).replace("\r\n", "\n");
    }
  }

  private static String sha256(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
