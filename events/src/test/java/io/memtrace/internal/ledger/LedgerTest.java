package io.memtrace.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private final List<Named> announced = new ArrayList<>();
  private final Ledger ledger = new Ledger(announced::add);

  @Test
  void labelsThatDifferOnlyAfter256CharactersAreOnePath() {
    String start = "🚀".repeat(256);

    PathNode path = ledger.path(null, start + "a");

    assertThat(path.label()).isEqualTo(start);
    assertThat(ledger.path(null, start + "b")).isSameAs(path);
    assertThat(announced).containsExactly(path);
  }

  @Test
  void level513IsOther() {
    PathNode path = null;
    for (int level = 1; level <= 512; level++) {
      path = ledger.path(path, "down");
    }

    assertThat(path.isOther()).isFalse();
    assertThat(ledger.path(path, "down").reached(Limit.DEPTH)).isTrue();
  }

  @Test
  void the1025thLabelUnderOneParentIsOtherAndTheEarlierOnesStay() {
    List<PathNode> paths =
        IntStream.range(0, 1030).mapToObj(i -> ledger.path(null, "id" + i)).toList();

    assertThat(paths.subList(0, 1024)).noneMatch(PathNode::isOther).doesNotHaveDuplicates();
    assertThat(paths.subList(1024, 1030)).containsOnly(paths.get(1024));
    assertThat(paths.get(1024).reached(Limit.SIBLINGS)).isTrue();
    assertThat(ledger.path(null, "id7")).isSameAs(paths.get(7));
  }

  @Test
  void path32769IsOther() {
    List<PathNode> paths = grid(64, 511, "");

    assertThat(paths).hasSize(32_768).noneMatch(PathNode::isOther);
    assertThat(ledger.path(null, "one more").reached(Limit.PATHS)).isTrue();
  }

  @Test
  void labelsPastOneMebibyteAreOther() {
    List<PathNode> paths = grid(8, 511, "x".repeat(256));

    assertThat(paths).hasSize(4096).noneMatch(PathNode::isOther);
    assertThat(ledger.path(null, "y").reached(Limit.LABEL_BYTES)).isTrue();
  }

  @Test
  void space257IsOther() {
    List<SpaceSlot> spaces =
        IntStream.range(0, 260).mapToObj(i -> ledger.space("pool " + i)).toList();

    assertThat(spaces.get(255).label()).isEqualTo("pool 255");
    assertThat(spaces.subList(256, 260)).containsOnly(ledger.space("(other)"));
    assertThat(spaces.get(256).reached(Limit.SPACES)).isTrue();
    assertThat(ledger.space("pool 3")).isSameAs(spaces.get(3));
  }

  @Test
  void pair65537GoesToOtherInItsOwnSpace() {
    List<PathNode> paths = grid(1, 255, "");
    for (int space = 0; space < 256; space++) {
      for (PathNode path : paths) {
        assertThat(ledger.account(path, ledger.space("s" + space)).path()).isSameAs(path);
      }
    }

    Account merged = ledger.account(ledger.path(null, "late"), ledger.space("s9"));

    assertThat(merged.path().reached(Limit.PAIRS)).isTrue();
    assertThat(merged.space().label()).isEqualTo("s9");
  }

  @Test
  void anOtherKeepsEveryLimitThatMergedIntoIt() {
    List<PathNode> paths =
        IntStream.range(0, 1025).mapToObj(i -> ledger.path(null, "id" + i)).toList();
    for (int space = 0; space <= 64; space++) {
      for (PathNode path : paths.subList(0, 1024)) {
        ledger.account(path, ledger.space("s" + space));
      }
    }

    PathNode other = paths.get(1024);
    assertThat(Limit.values())
        .filteredOn(other::reached)
        .containsExactly(Limit.SIBLINGS, Limit.PAIRS);
    assertThat(announced).filteredOn(other::equals).hasSize(2);
  }

  @Test
  void aLabelThatReadsOtherIsAPathLikeAnyOther() {
    PathNode own = ledger.path(null, "(other)");

    assertThat(own.isOther()).isFalse();
    assertThat(ledger.path(own, "child").parentId()).isEqualTo(own.id());
  }

  /** Makes parents with children. Labels are numbers, padded and then cut by the ledger. */
  private List<PathNode> grid(int parents, int children, String padding) {
    List<PathNode> paths = new ArrayList<>();
    for (int p = 0; p < parents; p++) {
      PathNode parent = ledger.path(null, p + padding);
      paths.add(parent);
      IntStream.range(0, children).forEach(c -> paths.add(ledger.path(parent, c + padding)));
    }
    return paths;
  }
}
