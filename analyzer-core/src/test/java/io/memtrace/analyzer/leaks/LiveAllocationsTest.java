package io.memtrace.analyzer.leaks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class LiveAllocationsTest {
  @Test
  void whatIsLeftAfterManyFreesIsListedOldestFirst() {
    Random random = new Random(1);
    TreeSet<Long> expected = new TreeSet<>();
    List<Long> found = new ArrayList<>();
    try (LiveAllocations live = new LiveAllocations()) {
      for (long number = 10; number < 600_000; number += 2) {
        live.add(number, 3 * number, (int) (number % 7));
        expected.add(number);
        Long freed = expected.ceiling(random.nextLong(number));
        if (random.nextInt(4) > 0) {
          live.remove(freed);
          expected.remove(freed);
        }
        live.remove(number - 1);
      }
      live.forEach((holder, time) -> found.add(holder == time / 3 % 7 ? time / 3 : -1));
    }
    assertThat(found).isEqualTo(List.copyOf(expected));
  }
}
