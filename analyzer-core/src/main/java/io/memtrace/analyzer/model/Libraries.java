package io.memtrace.analyzer.model;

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

  /** What one library holds. Its resident part is a reading, which only mappings have. */
  public record Library(String name, long live, OptionalLong resident) {
    /** Whether it is the C++ library, which allocates only for the libraries that call it. */
    public boolean servesOthers() {
      return name.startsWith("libstdc++.") || name.startsWith("libc++.");
    }
  }

  public static Libraries of(Collection<Library> all) {
    List<Library> holding =
        all.stream()
            .filter(library -> library.live > 0)
            .sorted(Comparator.comparingLong(Library::live).reversed().thenComparing(Library::name))
            .toList();
    boolean read =
        all.stream().anyMatch(library -> library.resident.isPresent())
            && holding.stream().allMatch(library -> library.resident.isPresent());
    long resident = holding.stream().mapToLong(library -> library.resident.orElse(0)).sum();
    return new Libraries(holding, read ? OptionalLong.of(resident) : OptionalLong.empty());
  }

  public Libraries withResident(long bytes) {
    return new Libraries(holding, OptionalLong.of(bytes));
  }

  public long liveOf(String name) {
    return holding.stream().filter(each -> each.name.equals(name)).mapToLong(Library::live).sum();
  }
}
