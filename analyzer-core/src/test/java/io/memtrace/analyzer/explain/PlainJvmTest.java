package io.memtrace.analyzer.explain;

import static io.memtrace.analyzer.explain.Story.MIB;
import static io.memtrace.analyzer.explain.Story.SECOND;
import static io.memtrace.analyzer.explain.Story.grown;
import static io.memtrace.analyzer.explain.Story.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Stories of JVMs that have only the JDK's own events. */
class PlainJvmTest {
  private final Story story = Story.withoutMemtrace();

  @Test
  void aSteadyRiseTellsWhenTheLimitIsReached() {
    story.level(Quantity.CONTAINER_LIMIT, 1000 * MIB);
    story.seconds(600, i -> story.level(Quantity.RESIDENT, (100 + i) * MIB));
    Explanation answer = story.why();

    assertThat(answer.headline())
        .isEqualTo(
            "Resident size grew from 100 MiB to 700 MiB in 10.0 min, 70% of the limit. Memory grows"
                + " steadily, as in a leak. At that rate it reaches the limit in 5.00 min.");
    assertThat(only(answer, Cause.UNEXPLAINED).grew()).isEqualTo(600 * MIB);
    assertThat(answer.nextStep()).contains("memtrace run");
  }

  @Test
  void warmUpThatLevelsOffIsNoLeakAndHasNoForecast() {
    story.level(Quantity.CONTAINER_LIMIT, 1000 * MIB);
    story.seconds(
        1800,
        i -> story.level(Quantity.RESIDENT, (long) (MIB * (500 - 400 * Math.exp(-i / 90.0)))));
    Explanation answer = story.why();

    assertThat(answer.headline()).endsWith("no sign of a leak.");
    assertThat(answer.nanosToLimit()).isEmpty();
  }

  @Test
  void aSawtoothIsNoLeakAlthoughItEndsAtItsTop() {
    story.seconds(
        599,
        i -> {
          story.level(Quantity.RESIDENT, (200 + 3L * (i % 60)) * MIB);
          story.level(Quantity.DIRECT_BUFFERS, 3L * (i % 60) * MIB);
        });
    Explanation answer = story.why();

    assertThat(only(answer, Cause.DIRECT).grew()).isEqualTo(177 * MIB);
    assertThat(answer.growing()).isFalse();
  }

  @Test
  void aLeakBeneathASawtoothIsFound() {
    story.seconds(3600, i -> story.level(Quantity.RESIDENT, (200 + i % 60 + i / 10) * MIB));

    assertThat(story.why().growing()).isTrue();
  }

  @Test
  void oneLargeStepInCreepingNoiseIsNotSteadyGrowth() {
    Random noise = new Random(7);
    story.seconds(
        600,
        i ->
            story.level(
                Quantity.RESIDENT, (i < 450 ? 100 : 400) * MIB + 2000L * i + noise.nextInt(3000)));

    assertThat(story.why().growing()).isFalse();
  }

  @Test
  void theFirstSecondsOfAJvmAreTooShortToTell() {
    story.level(Quantity.JVM_START, story.now() - SECOND);
    story.seconds(10, i -> story.level(Quantity.RESIDENT, (60 + 4L * i) * MIB));
    Explanation answer = story.why();

    assertThat(answer.growing()).isFalse();
    assertThat(answer.headline()).endsWith("too short to tell warm-up from a leak.");
    assertThat(answer.notes()).anyMatch(note -> note.contains("start-up"));
  }

  @Test
  void aHeapThatIsCommittedAndUnusedIsNotBlamedForNativeGrowth() {
    story.seconds(
        300,
        i -> {
          story.collect((100 + 10L * i) * MIB, 50 * MIB, 20 * MIB);
          story.level(Quantity.RESIDENT, (100 + i) * MIB);
        });
    Explanation answer = story.why();

    assertThat(grown(answer)).extracting(Finding::cause).containsExactly(Cause.UNEXPLAINED);
    assertThat(only(answer, Cause.JAVA_HEAP).now()).isEqualTo(50 * MIB);
    assertThat(answer.findings().get(0).detail()).contains("may be Java heap");
  }

  @Test
  void aHeapLeaksOnlyIfWhatSurvivesItsCollectionsGrows() {
    Story healthy = Story.withoutMemtrace();
    story.seconds(300, i -> story.collect(900 * MIB, (100 + i) * MIB, (50 + i) * MIB));
    healthy.seconds(300, i -> healthy.collect(900 * MIB, (100 + i) * MIB, 50 * MIB));

    assertThat(only(story.why(), Cause.JAVA_HEAP).advice()).contains("GC.heap_dump");
    assertThat(story.why().growing()).isTrue();
    assertThat(only(healthy.why(), Cause.JAVA_HEAP).advice()).contains("-Xmx");
    assertThat(healthy.why().growing()).isFalse();
  }

  @Test
  void aHeapThatCannotFitTheContainerGetsASizeThatDoes() {
    story.level(Quantity.CONTAINER_LIMIT, 1100 * MIB);
    story.level(Quantity.MAX_HEAP, 2048 * MIB);
    story.seconds(
        80,
        i -> {
          story.collect(2048 * MIB, (100 + 10L * i) * MIB, 50 * MIB);
          story.level(Quantity.RESIDENT, (200 + 10L * i) * MIB);
        });

    assertThat(only(story.why(), Cause.JAVA_HEAP).advice())
        .contains("over the limit of 1.07 GiB", "-Xmx900m");
  }

  @Test
  void newThreadsAreNamedAndTheirStacksTakeNoMoreThanResidentSizeGrew() {
    CallStack mailer = new CallStack(List.of("app.Mailer.send:88", "java.lang.Thread.start:1"));
    story.seconds(
        212,
        i -> {
          story.level(Quantity.THREADS, 20 + i);
          story.level(Quantity.RESIDENT, 100 * MIB + i * MIB / 4);
          if (i > 0) {
            story.see(
                new Observation.ThreadAlive(story.now(), i, "pool-" + i + "-thread-1", mailer));
            story.see(new Observation.ThreadAlive(story.now(), -i, "request-" + i, mailer));
            story.see(new Observation.ThreadEnded(story.now(), -i));
          }
        });
    Finding threads = only(story.why(), Cause.THREADS);

    assertThat(threads.amount()).isEqualTo("≤53.0 MiB");
    assertThat(threads.what())
        .isEqualTo(
            "thread stacks: 212 more threads named pool-N-thread-1, started at Mailer.send:88");
  }

  @Test
  void aCategoryOfNativeMemoryTrackingThatGrowsIsNamed() {
    story.seconds(
        100,
        i -> {
          story.level(Quantity.RESIDENT, (100 + i) * MIB);
          story.see(new Observation.Level(story.now(), Quantity.NMT, "GC", 30 * MIB));
          story.see(new Observation.Level(story.now(), Quantity.NMT, "Symbol", i * MIB));
        });
    List<Finding> grown = grown(story.why());

    assertThat(grown).extracting(Finding::cause).containsExactly(Cause.JVM_OTHER);
    assertThat(grown.get(0).detail()).contains("Symbol");
  }

  @Test
  void howItEndedIsSaidOnlyIfTheRecordingTells() {
    story.seconds(3, i -> story.level(Quantity.RESIDENT, 100 * MIB));
    assertThat(story.why().ended()).isNull();
    story.see(new Observation.Exit(story.now(), false));
    assertThat(story.why().ended()).isEqualTo(Ending.NORMALLY);
    story.see(new Observation.Exit(story.now(), true));
    assertThat(story.why().headline()).contains("stops abruptly");
  }

  @Test
  void aRecordingOfDaysKeepsItsEndsAndItsPeakInAFewHundredSamples() {
    story.seconds(
        200_000, i -> story.level(Quantity.RESIDENT, (i == 77_777 ? 900 : 100) * MIB + i));
    Explanation answer = story.why();

    assertThat(answer.resident())
        .isEqualTo(new Explanation.Resident(100 * MIB, 100 * MIB + 200_000, 900 * MIB + 77_777));
    assertThat(answer.samples()).hasSizeBetween(100, 600);
  }

  @Test
  void withNoEventOnMemoryThereIsNoAnswer() {
    story.seconds(3, i -> {});

    assertThat(story.why().isEmpty()).isTrue();
  }
}
