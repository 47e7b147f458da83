package io.memtrace.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AddressTableTest {
  private final AddressTable<Integer> table = new AddressTable<>();

  @Test
  void itAgreesWithAMapOverRandomChangesInTwoSpaces() {
    Map<String, Integer> model = new HashMap<>();
    Random random = new Random(1);
    for (int step = 0; step < 50_000; step++) {
      String space = random.nextBoolean() ? "a" : "b";
      long address = 4096L * random.nextInt(3000);
      if (random.nextInt(3) > 0) {
        assertThat(table.put(space, address, step)).isEqualTo(model.put(space + address, step));
      } else {
        assertThat(table.remove(space, address)).isEqualTo(model.remove(space + address));
      }
    }

    assertThat(table.entries().stream().map(entry -> entry.value).sorted().toList())
        .isEqualTo(model.values().stream().sorted().toList());
  }

  @Test
  void removingAListedEntrySparesALaterOneAtItsAddress() {
    table.put(64, 1);
    AddressTable.Entry<Integer> listed = table.entries().get(0);
    table.put(64, 2);

    assertThat(table.remove(listed)).isFalse();
    assertThat(table.get(64)).isEqualTo(2);
    assertThat(table.remove(table.entries().get(0))).isTrue();
    assertThat(table.get(64)).isNull();
  }
}
