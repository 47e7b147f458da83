package io.memtrace.internal.sites;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Limit;
import io.memtrace.internal.ledger.Named;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StacksTest {
  private final Ledger ledger = new Ledger(named -> {});
  private final Stacks stacks = new Stacks(ledger);
  private final ThrowableWalk walk = new ThrowableWalk(stacks);

  @Test
  void oneLineIsOneStackAndTheNextLineAnother() {
    Stack[] taken = new Stack[2];
    for (int i = 0; i < 2; i++) {
      taken[i] = walk.walk();
    }
    Stack next = walk.walk();

    assertThat(taken[0]).isSameAs(taken[1]).isNotSameAs(next);
    assertThat(frames(next)).anyMatch(frame -> frame.matches(".*StacksTest.oneLine\\w+:\\d+"));
  }

  @Test
  void aDeepStackKeepsItsInnermostFramesAndSaysThatItWasCut() {
    List<String> frames = frames(below(400));

    assertThat(frames).hasSize(257).endsWith("(truncated)");
    assertThat(frames.get(255)).contains("StacksTest.below:");
    assertThat(frames(below(3))).doesNotContain("(truncated)");
  }

  @Test
  void stack16385IsOtherAndTheEarlierOnesStay() {
    int[] frames = {stacks.frame("A.a:1"), 0};
    Stack first = stacks.of(frames, 1);
    for (int line = 3; line <= 16_384; line++) {
      frames[1] = stacks.frame("B.b:" + line);
      assertThat(stacks.of(frames, 2).reached(Limit.SITES)).isFalse();
    }

    Stack past = stacks.of("C.c:1");

    assertThat(frames(past)).containsExactly("(other)");
    assertThat(past.reached(Limit.SITES)).isTrue();
    assertThat(stacks.of("A.a:1")).isSameAs(first);
  }

  @Test
  void aStackWithAFramePastTheLimitIsOther() {
    for (int line = 0; line < Stacks.MOST_FRAMES; line++) {
      stacks.frame("B.b:" + line);
    }

    assertThat(frames(stacks.of("C.c:1"))).containsExactly("(other)");
  }

  @Test
  void aVeryLongFrameKeepsItsMethodAndLine() {
    assertThat(frames(stacks.of("a.".repeat(500) + "Last.method:7")).get(0))
        .hasSize(256)
        .endsWith("Last.method:7");
  }

  private Stack below(int frames) {
    return frames == 0 ? walk.walk() : below(frames - 1);
  }

  /** As a reader of the recording finds them. */
  private List<String> frames(Stack stack) {
    Map<Integer, String> texts =
        ledger.contents(Ledger.Listing.WHOLE).names().stream()
            .filter(StackFrame.class::isInstance)
            .collect(Collectors.toMap(Named::id, Named::label));
    return Arrays.stream(stack.label().split(" "))
        .map(id -> texts.get(Integer.parseInt(id, 36)))
        .toList();
  }
}
