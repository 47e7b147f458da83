package io.memtrace.junit;

import io.memtrace.agent.testing.Findings;
import io.memtrace.agent.testing.Findings.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Words how a test went over a budget. */
final class Excesses {
  private static final int DIRECTIONS = 5;
  private static final int HOST_TO_HOST = 0;
  private static final int DEVICE_TO_DEVICE = 3;

  private Excesses() {}

  static List<String> of(MemoryBudget budget, Findings used) {
    String space = budget.space();
    List<Memory> allocated =
        used.allocated().stream().filter(memory -> memory.space().equals(space)).toList();
    long allocations = allocated.stream().mapToLong(Memory::count).sum();
    long bytes = allocated.stream().mapToLong(Memory::bytes).sum();
    long copies = directionsOf(space).mapToLong(used::copies).sum();
    long copiedBytes = directionsOf(space).mapToLong(used::copiedBytes).sum();

    List<String> lines = new ArrayList<>();
    compare(space, "copies", copies, budget.copies(), lines);
    compare(space, "copiedBytes", copiedBytes, budget.copiedBytes(), lines);
    compare(space, "allocations", allocations, budget.allocations(), lines);
    compare(space, "bytes", bytes, budget.bytes(), lines);
    if (!allocated.isEmpty() && (allocations > budget.allocations() || bytes > budget.bytes())) {
      lines.add("It allocated " + MemoryText.of(allocated));
    }
    return lines;
  }

  /** Managed memory can be at either end of any copy. */
  private static IntStream directionsOf(String space) {
    int never = space.startsWith("device:") ? HOST_TO_HOST : DEVICE_TO_DEVICE;
    return IntStream.range(0, DIRECTIONS).filter(code -> code != never || space.equals("managed"));
  }

  private static void compare(String space, String what, long used, long most, List<String> lines) {
    if (used > most) {
      lines.add(
          String.format(
              Locale.ROOT,
              "The test went over its budget for %s: %s is %,d, and may be %,d.",
              space,
              what,
              used,
              most));
    }
  }
}
