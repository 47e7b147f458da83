package io.memtrace.analyzer.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.FailedAllocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TimelineBuilderTest {
  private static final int PATHS = 12;
  private static final long END = 1L << 40;

  private static final class Host extends LiveSpace {
    long live;

    Host() {
      super(SpaceInfo.inferred("host"), 0);
    }

    @Override
    public long live() {
      return live;
    }

    @Override
    public int users() {
      return PATHS;
    }
  }

  /** Drives a timeline, and remembers every state in full. */
  private static final class History {
    final Host space = new Host();
    final TimelineBuilder timeline = new TimelineBuilder(new TimeRange(0, END), 400_000);
    final NavigableMap<Long, long[]> truth = new TreeMap<>();
    final List<ScopePath> paths =
        IntStream.range(0, PATHS)
            .mapToObj(i -> new ScopePath(null, "p" + i, i, 1, false, Set.of()))
            .toList();
    long[] held = new long[PATHS];
    long time;

    History() {
      truth.put(0L, held);
    }

    void hold(long after, int path, long bytes) {
      time += after;
      space.live += bytes - held[path];
      held = held.clone();
      held[path] = bytes;
      truth.put(time, held);
      timeline.follow(time, paths.get(path), space);
    }

    void churn(Random random, int changes) {
      for (int i = 0; i < changes; i++) {
        hold(
            1 + random.nextInt(1000),
            random.nextInt(PATHS),
            random.nextLong(3) * random.nextLong(500));
      }
    }

    Timeline.Course finish(int divisor) {
      timeline.finished(END);
      return timeline.build(List.of(), divisor).courses().get("host");
    }

    long totalAt(long moment) {
      return Arrays.stream(truth.floorEntry(moment).getValue()).sum();
    }
  }

  @Property(tries = 12, seed = "3")
  void whateverIsKeptIsExactAndTheFirstPeakIsAmongIt(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 1024) int divisor) {
    History history = new History();
    history.churn(new Random(seed), 15_000);
    Timeline.Course course = history.finish(divisor);

    long[] rebuilt = new long[PATHS];
    for (Timeline.State state : course.states()) {
      state.changes().forEach((serial, bytes) -> rebuilt[serial] += bytes);
      assertThat(rebuilt).isEqualTo(history.truth.get(state.time()));
      assertThat(state.live()).isEqualTo(history.totalAt(state.time()));
      Long next = history.truth.higherKey(state.time());
      assertThat(state.until()).isEqualTo(next == null ? END : next);
    }
    assertThat(rebuilt).isEqualTo(history.held);
    List<Long> drawn = new ArrayList<>();
    for (int i = 0; i < course.curve().times().size(); i++) {
      assertThat(course.curve().values().get(i))
          .isEqualTo(history.totalAt(course.curve().times().get(i)));
      drawn.add(course.curve().times().get(i));
    }
    long peakTime =
        history.truth.keySet().stream()
            .reduce((a, b) -> history.totalAt(b) > history.totalAt(a) ? b : a)
            .orElseThrow();
    assertThat(drawn).isSorted().contains(peakTime).hasSizeLessThanOrEqualTo(6000 / divisor);
    assertThat(course.states()).extracting(Timeline.State::time).contains(peakTime);
    assertThat(course.states()).hasSizeLessThanOrEqualTo(Math.max(3, 2000 / divisor));
  }

  @Test
  void aShortRecordingKeepsEveryChange() {
    History history = new History();
    history.churn(new Random(1), 1500);

    assertThat(history.finish(1).states())
        .extracting(Timeline.State::time)
        .containsExactlyElementsOf(history.truth.keySet());
  }

  @Test
  void lesserSpikesOfANanosecondAndQuietStretchesSurviveTheThinning() {
    History history = new History();
    List<Long> spikes = new ArrayList<>();
    List<Long> quiet = new ArrayList<>();
    Random random = new Random(2);
    for (int round = 0; round < 20; round++) {
      history.churn(random, 2000);
      history.hold(1, 0, 1_000_000 + round);
      spikes.add(history.time);
      history.hold(1, 0, 0);
      quiet.add(history.time);
      history.time += 1_000_000;
    }
    Timeline.Course course = history.finish(1);

    assertThat(course.curve().times()).containsAll(spikes);
    assertThat(course.states())
        .extracting(Timeline.State::time)
        .containsAll(spikes)
        .containsAll(quiet);
  }

  @Test
  void theStatesOfTheFirstFailuresAndOfTheLastOutliveAStormOfThem() {
    History history = new History();
    List<Long> failedAt = new ArrayList<>();
    Random random = new Random(3);
    for (int i = 0; i < 5000; i++) {
      history.churn(random, 3);
      history.timeline.allocationFailed(history.time, history.space);
      failedAt.add(history.time);
    }
    history.churn(random, 5000);
    List<Timeline.State> states = history.finish(64).states();

    List<FailedAllocation> listed =
        Collections.nCopies(
            20, new FailedAllocation(0, history.paths.get(0), "host", 1, 0, List.of()));
    List<Long> expected = new ArrayList<>(failedAt.subList(0, 19));
    expected.add(failedAt.get(4999));
    assertThat(history.timeline.build(listed, 64).failureStates().stream().map(states::get))
        .extracting(Timeline.State::time)
        .isEqualTo(expected);
    assertThat(states).hasSizeLessThan(40);
  }

  @Test
  void theHalfMadeStateInsideACheckpointIsNeverShown() {
    History history = new History();
    history.hold(10, 0, 100);
    history.space.live = 200;
    history.timeline.corrected(20, history.paths.get(1), history.space, 100, 1);
    history.space.live = 100;
    history.timeline.corrected(21, history.paths.get(0), history.space, -100, -1);
    history.timeline.balanced(22);

    assertThat(history.finish(1).states())
        .extracting(state -> state.time() + ": " + state.live())
        .containsExactly("0: 0", "10: 100", "22: 100");
  }
}
