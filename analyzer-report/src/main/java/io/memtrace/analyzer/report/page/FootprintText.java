package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.result.Footprint.Comparison;
import io.memtrace.analyzer.result.Footprint.Kind;
import io.memtrace.analyzer.result.Footprint.Meter;
import io.memtrace.analyzer.result.Footprint.Part;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Words "Where the rest is", for the text report and the page alike. */
public record FootprintText(Footprint footprint, ProcessFigures process) {
  public static final String NEED_NOT_BE_RESIDENT =
      "Memory that is reserved, committed or allocated need not be resident until it is touched,"
          + " so more may be unaccounted for than is shown.";

  private static final String NOT_TRACKED = "not tracked, at least";
  private static final long FRESH_NANOS = 1_000_000_000;
  private static final int OTHER_SPACES = 4;

  /** What a row is to the reading above it. */
  public enum Role {
    MEASURED,
    TRACKED,
    UNTRACKED,
    HEAP,
    JVM,
    REST,
    EXCESS,
    BESIDE
  }

  /** An amount at one reading. The text is "" if it was not measured. */
  public record Amount(long bytes, String text) {
    static final Amount NONE = new Amount(0, "");
  }

  /** One line, with an amount for each column. */
  public record Row(String label, Role role, List<Amount> amounts) {}

  /** The table of the resident size or of one device. Its columns are readings. */
  public record Sheet(String title, List<String> columns, List<Row> rows) {}

  public List<Sheet> sheets() {
    return Stream.concat(
            footprint.resident().stream().map(meter -> sheet(meter, "Process", "Resident size")),
            footprint.devices().stream().map(meter -> sheet(meter, meter.name(), "Device usage")))
        .toList();
  }

  /** The peak resident size and the container's limit; "" if neither is known. */
  public String limits() {
    OptionalLong peak = footprint.peakResident();
    OptionalLong limit = footprint.containerLimit();
    List<String> sentences = new ArrayList<>();
    if (peak.isPresent()) {
      sentences.add(
          "Peak resident size since the process began: " + Units.size(peak.getAsLong()) + ".");
    }
    if (limit.isPresent()) {
      long most = limit.getAsLong();
      String share =
          peak.isEmpty() ? "" : ", of which that is " + Units.percent(peak.getAsLong(), most);
      sentences.add("The container's limit is " + Units.size(most) + share + ".");
    }
    return String.join(" ", sentences);
  }

  /** What the rest can be. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    footprint.resident().map(FootprintText::restOfProcess).ifPresent(notes::add);
    if (footprint.resident().stream()
        .flatMap(meter -> Stream.of(meter.highest(), meter.last()))
        .anyMatch(FootprintText::isBetweenCheckpoints)) {
      notes.add("~ An estimate: the tracked bytes are those of the checkpoint before the reading.");
    }
    if (footprint.resident().filter(meter -> has(meter, Kind.MAPPED)).isPresent()) {
      notes.add("Of mappings, only the part that was last read to be resident is subtracted.");
    }
    if (!footprint.devices().isEmpty()) {
      notes.add(
          "Not accounted for on a device: the driver's contexts and pools, libraries, managed"
              + " memory and other processes.");
    }
    return notes;
  }

  private static String restOfProcess(Meter meter) {
    String unseen = "allocations that nobody tracked, mapped files and what malloc keeps. ";
    if (isOvercommitted(meter)) {
      return "Not tracked: the Java heap, the JVM's own memory, "
          + unseen
          + "The JVM has committed more than that. Committed or reserved memory need not be"
          + " resident, so how much is not accounted for is unknown.";
    }
    return "Not accounted for in the process: "
        + (has(meter, Kind.HEAP_COMMITTED) ? "" : "the Java heap, ")
        + (has(meter, Kind.NMT_JVM) ? "" : "the JVM's own memory, ")
        + unseen
        + NEED_NOT_BE_RESIDENT;
  }

  /** Whether the JVM has committed more than is left, so that subtracting it tells nothing. */
  private static boolean isOvercommitted(Meter meter) {
    return Stream.of(meter.highest(), meter.last())
        .allMatch(r -> r.unaccounted() < 0 && r.unaccounted() < r.untracked());
  }

  public void print(Page page) {
    if (footprint.isEmpty()) {
      return;
    }
    page.heading("Where the rest is");
    if (!limits().isEmpty()) {
      page.paragraph(limits());
    }
    for (Sheet sheet : sheets()) {
      Table<Row> table = new Table<>(sheet.title, FootprintText::indented);
      for (int i = 0; i < sheet.columns.size(); i++) {
        int column = i;
        table.column(sheet.columns.get(i), -i, row -> row.amounts.get(column).text);
      }
      page.gap();
      table.print(sheet.rows, page);
    }
    notes().forEach(page::note);
  }

  private static String indented(Row row) {
    return switch (row.role) {
      case MEASURED -> row.label;
      case HEAP, JVM -> "    " + row.label;
      case BESIDE -> "  (" + row.label + ")";
      default -> "  " + row.label;
    };
  }

  private Sheet sheet(Meter meter, String title, String measure) {
    boolean one =
        meter.highest().time() == meter.last().time()
            && meter.highest().measured() == meter.last().measured();
    List<Comparison> readings =
        one ? List.of(meter.last()) : List.of(meter.highest(), meter.last());
    List<String> columns =
        one
            ? List.of("Highest and last" + after(meter.last()))
            : List.of("Highest reading" + after(meter.highest()), "Last" + after(meter.last()));
    List<Row> rows = new ArrayList<>();
    rows.add(row(measure, Role.MEASURED, readings, reading -> size(reading.measured())));
    boolean overcommitted = isOvercommitted(meter);
    List<Row> parts = parts(readings, overcommitted);
    parts.stream().filter(row -> row.role == Role.TRACKED).forEach(rows::add);
    List<Row> jvm =
        parts.stream().filter(row -> row.role == Role.HEAP || row.role == Role.JVM).toList();
    if (!jvm.isEmpty()) {
      rows.add(row(NOT_TRACKED, Role.UNTRACKED, readings, r -> rest(r, r.untracked())));
      rows.addAll(jvm);
    }
    ToLongFunction<Comparison> left =
        overcommitted ? Comparison::untracked : Comparison::unaccounted;
    rows.add(
        row(
            overcommitted ? NOT_TRACKED : "not accounted for, at least",
            Role.REST,
            readings,
            r -> rest(r, left.applyAsLong(r))));
    rows.add(
        row(
            title.equals("Process") ? "not resident, at least" : "not in use, at least",
            Role.EXCESS,
            readings,
            r -> left.applyAsLong(r) < 0 ? rest(r, -left.applyAsLong(r)) : Amount.NONE));
    parts.stream().filter(row -> row.role == Role.BESIDE).forEach(rows::add);
    rows.removeIf(row -> row.amounts.stream().allMatch(amount -> amount.text.isEmpty()));
    return new Sheet(title, columns, rows);
  }

  /** A row for each part that is above zero at some reading, and for the tracked spaces. */
  private static List<Row> parts(List<Comparison> readings, boolean overcommitted) {
    List<Row> rows = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      Role role = overcommitted && !kind.isTracked() ? Role.BESIDE : role(kind);
      readings.stream()
          .flatMap(reading -> reading.parts().stream())
          .filter(part -> part.kind() == kind && (kind.isSubtracted() || part.bytes() > 0))
          .map(Part::space)
          .distinct()
          .limit(OTHER_SPACES)
          .forEach(
              space ->
                  rows.add(row(label(kind, space), role, readings, r -> amount(r, kind, space))));
    }
    return rows;
  }

  private static Amount amount(Comparison reading, Kind kind, String space) {
    Optional<Part> found =
        reading.parts().stream()
            .filter(p -> p.kind() == kind && p.space().equals(space))
            .findFirst();
    if (found.isEmpty()) {
      return Amount.NONE;
    }
    long age = reading.time() - found.get().time();
    String when = age < FRESH_NANOS ? "" : "(" + Units.duration(age) + " old) ";
    return new Amount(found.get().bytes(), when + Units.size(found.get().bytes()));
  }

  private static String label(Kind kind, String space) {
    return switch (kind) {
      case TRACKED, OTHER_SPACE -> "tracked in " + Text.label(space);
      case TRACKED_RESIDENT -> "resident in " + Text.label(space);
      case MAPPED -> "mapped in " + Text.label(space);
      case HEAP_COMMITTED -> "Java heap, committed";
      case NMT_JVM -> "JVM's own, committed, by NMT";
      case HEAP_USED -> "Java heap, in use";
      case DIRECT_BUFFERS -> "direct buffers";
      case NMT_OTHER -> "Unsafe and arenas, by NMT";
      case NMT_RESERVED -> "addresses reserved, by NMT";
    };
  }

  private static Role role(Kind kind) {
    return switch (kind) {
      case TRACKED, TRACKED_RESIDENT -> Role.TRACKED;
      case HEAP_COMMITTED -> Role.HEAP;
      case NMT_JVM -> Role.JVM;
      default -> Role.BESIDE;
    };
  }

  private static Row row(
      String label, Role role, List<Comparison> readings, Function<Comparison, Amount> amount) {
    return new Row(label, role, readings.stream().map(amount).toList());
  }

  private static Amount size(long bytes) {
    return new Amount(bytes, Units.size(bytes));
  }

  private static Amount rest(Comparison reading, long bytes) {
    long shown = Math.max(0, bytes);
    return new Amount(shown, (isBetweenCheckpoints(reading) ? "~" : "") + Units.size(shown));
  }

  /**
   * Whether the tracked bytes, which only checkpoints tell, may have changed before the reading.
   */
  private static boolean isBetweenCheckpoints(Comparison reading) {
    return reading.parts().stream()
        .anyMatch(part -> part.kind().isTracked() && part.time() != reading.time());
  }

  private static boolean has(Meter meter, Kind kind) {
    return Stream.of(meter.highest(), meter.last())
        .allMatch(reading -> reading.parts().stream().anyMatch(part -> part.kind() == kind));
  }

  private String after(Comparison reading) {
    return ", after " + Units.duration(reading.time() - process.span().from());
  }
}
