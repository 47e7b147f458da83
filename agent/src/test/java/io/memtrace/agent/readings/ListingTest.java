package io.memtrace.agent.readings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ListingTest {
  private final Listing<String, Integer> listing = new Listing<>(2, Comparator.naturalOrder(), 0);

  @Test
  void theLargestAreListedWhenTheyChangeOrAreAskedForAgain() {
    assertThat(listing.update(Map.of("a", 1, "b", 5, "c", 3), false))
        .isEqualTo(Map.of("b", 5, "c", 3));
    assertThat(listing.update(Map.of("a", 3, "b", 5, "c", 3, "d", 3), false)).isEmpty();
    assertThat(listing.update(Map.of("b", 5, "c", 3), true)).isEqualTo(Map.of("b", 5, "c", 3));
  }

  @Test
  void anEntryThatIsGoneIsListedAsNothingOnce() {
    listing.update(Map.of("a", 1, "b", 5), false);

    assertThat(listing.update(Map.of("b", 5), false)).isEqualTo(Map.of("b", 5, "a", 0));
    assertThat(listing.update(Map.of("b", 5), true)).isEqualTo(Map.of("b", 5));
  }
}
