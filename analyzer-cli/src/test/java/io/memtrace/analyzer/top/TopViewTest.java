package io.memtrace.analyzer.top;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.attach.AgentStatus;
import io.memtrace.analyzer.attach.AgentStatus.Holder;
import io.memtrace.analyzer.attach.AgentStatus.Space;
import io.memtrace.analyzer.model.CallStack;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.jline.utils.NonBlocking;
import org.jline.utils.NonBlockingPumpReader;
import org.junit.jupiter.api.Test;

class TopViewTest {
  private static final String ODD = "\u001b[2J\n日本";

  private final History history = new History();
  private int second;

  @Test
  void growthCountsFromTheFirstReadingAndTheRateFromTheLastTenSeconds() {
    read(0, holder("a", 100));
    Board board = read(0, holder("a", 5100));
    for (int i = 1; i <= 10; i++) {
      board = read(0, holder("a", 5100 + 7 * i), holder("new", 30));
    }

    assertThat(board.rows())
        .map(row -> List.of(row.growth().orElseThrow(), row.perSecond().orElseThrow()))
        .containsExactly(List.of(5070L, 7L), List.of(30L, 3L));
  }

  @Test
  void aHolderThatAnEarlierListMayHaveLeftOutHasNoGrowth() {
    read(3, holder("a", 100));

    assertThat(read(3, holder("a", 150), holder("b", 90)).rows())
        .map(Board.Row::growth)
        .containsExactly(OptionalLong.of(50), OptionalLong.empty());
  }

  @Test
  void theSelectionFollowsItsHolderAndAPauseKeepsTheFigures() {
    View view = new View(read(0, holder("a", 300), holder("b", 200)));
    view.press(Key.DOWN);
    view.show(read(0, holder("a", 300), holder("b", 400)));
    view.press(Key.PAUSE);
    view.show(read(0, holder("a", 300), holder("b", 1)));
    view.press(Key.OPEN);

    assertThat(view.selection()).isZero();
    assertThat(text(view)).contains("Paused", "It holds 400 B");

    view.press(Key.PAUSE);
    view.show(read(0, holder("a", 300)));

    assertThat(text(view)).contains("no longer listed. It held 400 B");
  }

  @Test
  void residentSizeStandsAgainstTheLimit() {
    assertThat(text(new View(read(0))))
        .contains(
            "384 MiB resident, 75.0% of the limit of 512 MiB", "█".repeat(30) + "░".repeat(10));
  }

  @Test
  void everyScreenFitsItsTerminalAndShowsNamesAsText() {
    Holder[] many =
        Stream.iterate(1, i -> i + 1).limit(50).map(i -> holder(ODD + i, i)).toArray(Holder[]::new);
    View view = new View(read(2, many));
    for (Key key : List.of(Key.PAGE_DOWN, Key.NEXT_SPACE, Key.OPEN, Key.DOWN)) {
      view.press(key);
      for (int size : List.of(1, 2, 5, 13, 40, 120)) {
        assertThat(new Screen(view, size, size, true).lines(ODD))
            .hasSize(size)
            .allMatch(line -> line.columnLength() <= size)
            .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
      }
    }
  }

  @Test
  void anUnknownSequenceIsOneKeyThatDoesNothing() throws IOException {
    List<Key> keys = new ArrayList<>();
    try (NonBlockingPumpReader reader = NonBlocking.nonBlockingPumpReader()) {
      reader.getWriter().write("\u001b[1;5qsq");
      for (int i = 0; i < 3; i++) {
        keys.add(Key.read(reader));
      }
    }

    assertThat(keys).containsExactly(Key.OTHER, Key.SORT, Key.QUIT);
  }

  private static String text(View view) {
    return AttributedString.join(
            AttributedString.NEWLINE, new Screen(view, 100, 20, false).lines(""))
        .toString();
  }

  private Board read(int unlisted, Holder... holders) {
    Space space = new Space(ODD, 10_000, true, List.of(holders), unlisted);
    AgentStatus status = new AgentStatus(0, 0, List.of(), List.of(space));
    return history.add(
        new Reading(1, Instant.ofEpochSecond(second++), status, 384 << 20, 512 << 20));
  }

  private static Holder holder(String site, long live) {
    CallStack stack = new CallStack(List.of("app.Main.main:3", site));
    return new Holder(ODD, List.of(site), site, site, live, 1, false, 1, stack, live, site);
  }
}
