package io.memtrace.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HighWaterTest {
  @Property(tries = 200, seed = "7")
  void itAnswersAsIfEveryOpenBlockHadWatchedEveryChange(@ForAll long seed) {
    Random random = new Random(seed);
    HighWater staircase = new HighWater();
    Map<Long, Long> watched = new TreeMap<>();
    long begun = 0;
    long total = 1000;
    for (int step = 0; step < 300; step++) {
      switch (random.nextInt(6)) {
        case 0 -> watched.put(++begun, total);
        case 1 -> watched.remove(1 + random.nextLong(begun + 1));
        case 2 ->
            staircase.keepFor(watched.keySet().stream().mapToLong(serial -> serial).toArray());
        case 3 -> total += random.nextInt(30);
        default -> {
          staircase.beforeFall(total, begun);
          total -= random.nextInt(18);
        }
      }
      for (Map.Entry<Long, Long> block : watched.entrySet()) {
        block.setValue(Math.max(block.getValue(), total));
        assertThat(staircase.since(block.getKey(), total)).isEqualTo(block.getValue());
      }
    }
  }
}
