package io.memtrace.agent.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.agent.loaders.LoaderCounter.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoaderTableTest {
  private static final class Plugin extends ClassLoader {
    @Override
    public int hashCode() {
      throw new AssertionError("the program's code ran");
    }

    @Override
    public boolean equals(Object other) {
      throw new AssertionError("the program's code ran");
    }
  }

  private final List<ClassLoader> kept = new ArrayList<>();

  @Test
  void onlyLoadersThatTheProgramKeepsAreCounted() {
    LoaderTable table = new LoaderTable();
    for (int i = 0; i < 3000; i++) {
      kept.add(new Plugin());
      table.add(kept.get(i), 1);
    }
    kept.subList(700, 3000).clear();
    System.gc();
    for (int i = 0; i < 2000; i++) {
      kept.add(new Plugin());
      table.add(kept.get(kept.size() - 1), 1);
    }
    kept.forEach(loader -> table.add(loader, 2));
    table.add(null, 5);

    assertThat(table.byType())
        .isEqualTo(
            Map.of(Plugin.class.getName(), new Count(2700, 8100), "(bootstrap)", new Count(1, 5)));
  }
}
