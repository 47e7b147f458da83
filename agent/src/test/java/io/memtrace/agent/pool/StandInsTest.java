package io.memtrace.agent.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StandInsTest {
  private final StandIns<Integer> table = new StandIns<>();

  @Test
  void objectsThatAreEqualKeepTheirOwnStandInsAsTheTableGrows() {
    List<Object> objects = Stream.<Object>generate(ArrayList::new).limit(20_000).toList();
    IntStream.range(0, objects.size()).parallel().forEach(i -> table.add(objects.get(i), i));

    for (int i = 0; i < objects.size(); i += 2) {
      assertThat(table.remove(objects.get(i))).isEqualTo(i);
    }

    for (int i = 0; i < objects.size(); i++) {
      assertThat(table.get(objects.get(i))).isEqualTo(i % 2 == 0 ? null : i);
    }
  }

  @Test
  @Timeout(60)
  void anObjectThatIsDroppedIsCollectedAndItsStandInFollows() throws InterruptedException {
    StandIns<Object> objects = new StandIns<>();
    WeakReference<Object> standIn = new WeakReference<>(objects.add(new Object(), new Object()));

    while (!standIn.refersTo(null)) {
      System.gc();
      for (int i = 0; i < 5000; i++) {
        objects.add(new Object(), this);
      }
      Thread.sleep(1);
    }
  }
}
