package io.memtrace.analyzer.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/**
 * How a space's live bytes are split among native libraries.
 *
 * @param holding those that hold anything, largest first
 * @param resident the space's resident part, if it was read as a whole or for each of them
 */
public record Libraries(List<Library> holding, OptionalLong resident) {
  public static final Libraries NONE = new Libraries(List.of(), OptionalLong.empty());

  private static final Comparator<Library> LARGEST_FIRST =
      Comparator.comparingLong(Library::live).reversed().thenComparing(Library::name);

  /** What one library holds. Its resident part is a reading, which only mappings have. */
  public record Library(String name, long live, OptionalLong resident) {
    /** Whether it is the C++ library, which allocates only for the libraries that call it. */
    public boolean servesOthers() {
      return name.startsWith("libstdc++.") || name.startsWith("libc++.");
    }
  }

  public static Libraries of(Collection<Library> all) {
    List<Library> holding = new ArrayList<>();
    boolean anyRead = false;
    boolean allRead = true;
    long resident = 0;
    for (Library library : all) {
      anyRead |= library.resident.isPresent();
      if (library.live > 0) {
        holding.add(library);
        allRead &= library.resident.isPresent();
        resident += library.resident.orElse(0);
      }
    }
    holding.sort(LARGEST_FIRST);
    return new Libraries(
        List.copyOf(holding),
        anyRead && allRead ? OptionalLong.of(resident) : OptionalLong.empty());
  }

  public Libraries withResident(long bytes) {
    return new Libraries(holding, OptionalLong.of(bytes));
  }

  public long liveOf(String name) {
    long live = 0;
    for (Library library : holding) {
      live += library.name.equals(name) ? library.live : 0;
    }
    return live;
  }
}
