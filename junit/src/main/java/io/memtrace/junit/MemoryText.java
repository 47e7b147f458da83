package io.memtrace.junit;

import io.memtrace.agent.testing.Findings.Memory;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists memory by space and site, largest first. */
final class MemoryText {
  private static final int MOST_SITES = 10;
  private static final int MOST_FRAMES = 16;

  /** From here outwards, a stack only calls the test. */
  private static final List<String> CALLERS = List.of("org.junit.", "jdk.internal.reflect.");

  private MemoryText() {}

  /** The first line stands alone, since a build's summary shows no other. */
  static String of(List<Memory> all) {
    List<List<Memory>> sites =
        all.stream()
            .collect(Collectors.groupingBy(MemoryText::place, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingLong(MemoryText::bytes).reversed())
            .toList();
    StringBuilder text = new StringBuilder();
    for (List<Memory> site : sites.subList(0, Math.min(sites.size(), MOST_SITES))) {
      text.append(text.isEmpty() ? "" : "\nand ").append(describe(site));
    }
    if (sites.size() > MOST_SITES) {
      text.append("\nand more at ").append(count(sites.size() - MOST_SITES, "further site"));
    }
    return text.toString();
  }

  private static String describe(List<Memory> site) {
    Memory largest = site.stream().max(Comparator.comparingLong(Memory::bytes)).orElseThrow();
    StringBuilder text = new StringBuilder(count(bytes(site), "byte"));
    text.append(" of ").append(place(largest)).append(", in ");
    text.append(count(site.stream().mapToLong(Memory::count).sum(), "allocation"));
    if (largest.library() != null) {
      text.append(" by ").append(largest.library());
    }
    if (largest.lastSeen() != null) {
      text.append(", last seen at ").append(largest.lastSeen());
    }
    text.append('.');
    largest.frames().stream()
        .skip(Math.max(0, indexOfSite(largest) - 1))
        .takeWhile(frame -> CALLERS.stream().noneMatch(frame::startsWith))
        .limit(MOST_FRAMES)
        .forEach(frame -> text.append("\n    ").append(frame));
    return text.toString();
  }

  /** Of the frames inside the site, only the one that it called is shown. */
  private static int indexOfSite(Memory memory) {
    List<String> frames = memory.frames();
    return IntStream.range(0, frames.size())
        .filter(i -> ("." + frames.get(i)).endsWith("." + memory.site()))
        .findFirst()
        .orElse(0);
  }

  private static String place(Memory memory) {
    String unknown =
        memory.frames().equals(List.of("(other)"))
            ? "a site past the ledger's limit of sites, which may be one-time set-up"
            : memory.frames().isEmpty() ? "an unknown site" : "a library's own code";
    return memory.space() + " from " + Objects.requireNonNullElse(memory.site(), unknown);
  }

  private static long bytes(List<Memory> site) {
    return site.stream().mapToLong(Memory::bytes).sum();
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
