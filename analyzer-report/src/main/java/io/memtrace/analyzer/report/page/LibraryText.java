package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** Words who holds a native space and how much of it is resident, for any report. */
public final class LibraryText {
  private LibraryText() {}

  /** For example "libz.so.1 12.0 MiB, librocksdb.so 4.00 GiB (1.00 MiB resident), and 2 more". */
  public static Optional<String> line(SpaceFigures space, int most) {
    List<Libraries.Library> all = space.libraries().holding();
    String named =
        all.stream().limit(most).map(LibraryText::describe).collect(Collectors.joining(", "));
    String more = all.size() > most ? ", and " + Units.count(all.size() - most) + " more" : "";
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of("Still held, by library: " + named + more);
  }

  /** Absent unless most of a space of mappings takes no memory, or may not. */
  static Optional<String> mostlyReserved(SpaceFigures space) {
    long live = space.figures().orZero(Figure.LIVE);
    OptionalLong resident = space.libraries().resident();
    if (space.info().location() != SpaceInfo.Location.MAPPED
        || live < SpaceFigures.MINOR_BYTES
        || resident.orElse(0) > live / 2) {
      return Optional.empty();
    }
    return Optional.of(
        "%s has %s mapped, of which %s. Only the resident part takes memory."
            .formatted(
                Text.label(space.name()),
                Units.size(live),
                resident.isPresent()
                    ? Units.size(resident.getAsLong()) + " is resident"
                    : "an unknown part is resident"));
  }

  private static String describe(Libraries.Library library) {
    OptionalLong resident = library.resident();
    return Text.label(library.name())
        + " "
        + Units.size(library.live())
        + (resident.isPresent() ? " (" + Units.size(resident.getAsLong()) + " resident)" : "");
  }
}
