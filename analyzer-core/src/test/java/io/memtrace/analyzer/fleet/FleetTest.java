package io.memtrace.analyzer.fleet;

import static io.memtrace.analyzer.fleet.Pod.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.fleet.Replica.Verdict;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.why.Cause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FleetTest {
  private static final String SITE = "Exporter.handle:41";

  private static Fleet fleet(int count, IntFunction<Pod> usual, Pod... others) {
    return Pod.fleet(
        Stream.concat(IntStream.range(0, count).mapToObj(usual), Stream.of(others)).toList());
  }

  private static Pod pod(int index, long age) {
    return new Pod("pod-" + index, age);
  }

  private static List<String> outliers(Fleet fleet) {
    return fleet.outliers().stream().map(each -> each.process().source()).toList();
  }

  @Test
  void aLeakInOneReplicaIsAnOutlierAndIsNotShared() {
    Fleet fleet =
        fleet(
            9,
            i -> pod(i, 60).holds(Cause.JAVA_HEAP, 200 + i),
            new Pod("odd", 60).holds(Cause.JAVA_HEAP, 200).leaks(SITE, 300));

    assertThat(fleet.outliers())
        .extracting(each -> each.process().source(), each -> each.finding().now(), Outlier::median)
        .containsExactly(tuple("odd", 300 * MIB, 0L));
    assertThat(fleet.holders())
        .extracting(
            FleetHolder::processes,
            each -> each.size().median(),
            FleetHolder::largestIn,
            FleetHolder::sharedLeak)
        .containsExactly(tuple(10, 204 * MIB, "pod-8", false), tuple(1, 300 * MIB, "odd", false));
    assertThat(fleet.resident()).isEqualTo(new Spread(200 * MIB, 205 * MIB, 500 * MIB, 500 * MIB));
  }

  @Test
  void aLeakThatAllShareMakesNoOutlierOfTheOldest() {
    Fleet fleet = fleet(9, i -> pod(i, 60).leaks(SITE, 60), new Pod("old", 6000).leaks(SITE, 6000));

    assertThat(fleet.replicas()).extracting(Replica::verdict).containsOnly(Verdict.SHARED_LEAK);
    assertThat(fleet.holders().get(0).bytesPerSecond()).isEqualTo(Math.round(MIB / 60.0));
    assertThat(fleet.headline()).contains("None is an outlier.", "as in a shared leak.");
  }

  @Test
  void aReplicaThatLeaksFarFasterThanTheOthersIsAnOutlierBesideTheSharedLeak() {
    Fleet fleet = fleet(9, i -> pod(i, 60).leaks(SITE, 60), new Pod("fast", 120).leaks(SITE, 1200));

    assertThat(fleet.outliers())
        .extracting(
            each -> each.process().source(), Outlier::median, each -> each.medianAtAge() / 1e6)
        .containsExactly(tuple("fast", 60 * MIB, 120 * MIB / 1e6));
    assertThat(fleet.holders().get(0).sharedLeak()).isTrue();
  }

  @Test
  void ageCountsWhenEveryRecordingHasOnlyTheLastHour() {
    assertThat(
            outliers(
                fleet(
                    9,
                    i -> pod(i, 120).recordedOnlyFor(60).leaks(SITE, 120),
                    new Pod("old", 6000).recordedOnlyFor(60).leaks(SITE, 6000))))
        .isEmpty();
  }

  @Test
  void aReplicaThatWasTrackedForLongerIsNoOutlier() {
    assertThat(
            outliers(
                fleet(
                    9,
                    i -> pod(i, 600).trackedOnlyFor(10).leaks(SITE, 10),
                    new Pod("early", 600).leaks(SITE, 600))))
        .isEmpty();
  }

  @Test
  void aSlowLeakThatHasNoFindingYetInTheYoungMakesNoOutlierOfTheOld() {
    assertThat(outliers(fleet(9, i -> pod(i, 10), new Pod("old", 10_000).leaks(SITE, 500))))
        .isEmpty();
  }

  @Test
  void aYoungReplicaWhoseCacheStillFillsIsNoOutlierAmongFullOnes() {
    Fleet fleet = fleet(9, i -> pod(i, 600).caches(SITE, 500), new Pod("new", 5).leaks(SITE, 400));

    assertThat(outliers(fleet)).isEmpty();
    assertThat(fleet.replicas().get(0).verdict()).isEqualTo(Verdict.GROWING);
  }

  @Test
  void anOldReplicaThatKeepsGrowingWhereTheOthersLevelledOffIsAnOutlier() {
    assertThat(
            outliers(
                fleet(
                    9,
                    i -> pod(i, 120).recordedOnlyFor(60).caches(SITE, 200),
                    new Pod("odd", 1200).recordedOnlyFor(60).leaks(SITE, 2000))))
        .containsExactly("odd");
  }

  @Test
  void recordingsTooShortToShowASlowLeakDoNotProveThatItLevelledOff() {
    assertThat(
            outliers(
                fleet(9, i -> pod(i, 5).caches(SITE, 20), new Pod("old", 1200).leaks(SITE, 2000))))
        .isEmpty();
  }

  @Test
  void aLeakThatBeginsLateInLifeMakesNoOutliersOfAllTheOld() {
    Fleet fleet = fleet(300, i -> i < 200 ? pod(i, 50) : pod(i, 100).leaks(SITE, 300));

    assertThat(outliers(fleet)).isEmpty();
    assertThat(fleet.holders().get(0).leakingIn()).isEqualTo(100);
  }

  @Test
  void theHighestOfWidelyScatteredSizesIsNoOutlier() {
    long[] heaps = {20, 30, 40, 100, 180, 250, 400};

    assertThat(outliers(fleet(heaps.length, i -> pod(i, 60).holds(Cause.JAVA_HEAP, heaps[i]))))
        .isEmpty();
  }

  @Test
  void aFewMebibytesMakeNoOutlier() {
    assertThat(outliers(fleet(9, i -> pod(i, 60), new Pod("odd", 60).caches(SITE, 31)))).isEmpty();
    assertThat(outliers(fleet(9, i -> pod(i, 60), new Pod("odd", 60).caches(SITE, 32)))).hasSize(1);
  }

  @Test
  void theSameHolderOnAnotherLineOfANewerReleaseIsNoOutlier() {
    assertThat(
            outliers(
                fleet(
                    9,
                    i -> pod(i, 60).leaks("Exporter.handle:43", 60),
                    new Pod("old", 600).leaks(SITE, 600))))
        .isEmpty();
  }

  @Test
  void aLeakOnDifferentLinesOfTwoReleasesIsStillShared() {
    Fleet fleet = fleet(10, i -> pod(i, 60).leaks("Exporter.handle:" + (41 + i % 2), 60));

    assertThat(fleet.replicas()).extracting(Replica::verdict).containsOnly(Verdict.SHARED_LEAK);
  }

  @Test
  void twoFindingsOfOneHolderCountTheirProcessOnce() {
    assertThat(fleet(3, i -> pod(i, 60).holds(Cause.DIRECT, 5).holds(Cause.DIRECT, 2)).holders())
        .extracting(FleetHolder::processes, each -> each.size().median())
        .containsExactly(tuple(3, 7 * MIB));
  }

  @Test
  void bytesThatTheOthersHaveUnderAnotherNameMakeNoOutlier() {
    assertThat(
            outliers(
                fleet(
                    9,
                    i -> pod(i, 60).holds(Cause.UNEXPLAINED, 90),
                    new Pod("nmt", 60).holds(Cause.JVM_OTHER, 90))))
        .isEmpty();
    assertThat(
            outliers(
                fleet(
                    9,
                    i -> pod(i, 60).holds(Cause.JVM_OTHER, 90),
                    new Pod("no-nmt", 60).holds(Cause.UNEXPLAINED, 90))))
        .isEmpty();
  }

  @Test
  void theOnlyReplicaWithTheAgentIsNotCompared() {
    Fleet fleet =
        fleet(9, i -> pod(i, 60).withoutAgent(), new Pod("agent", 60).holds(Cause.MAPPED, 900));

    assertThat(fleet.replicas().get(0).verdict()).isEqualTo(Verdict.NOT_COMPARED);
  }

  @Test
  void ofTwoProcessesNeitherIsTheOddOne() {
    Fleet fleet = fleet(1, i -> pod(i, 60), new Pod("large", 60).caches(SITE, 900));

    assertThat(outliers(fleet)).isEmpty();
    assertThat(fleet.headline()).contains("takes three");
  }

  @Test
  void memoryThatIsKeptForReuseIsNoSharedLeak() {
    Fleet fleet = fleet(9, i -> pod(i, 60).with(Cause.MALLOC_KEPT, null, 90, 90, Trend.GROWING));

    assertThat(fleet.replicas()).extracting(Replica::verdict).containsOnly(Verdict.ORDINARY);
  }

  @Property(tries = 100, seed = "16")
  void replicasThatDifferOnlyInAgeAndByChanceHaveNoOutlier(@ForAll long seed) {
    Random random = new Random(seed);
    long ringBuffer = 1L + random.nextInt(2000);
    long plateau = 1L + random.nextInt(5000);
    Fleet fleet =
        fleet(
            3 + random.nextInt(80),
            i -> {
              long age = Math.round(Math.pow(10, 4 * random.nextDouble()));
              return pod(i, age)
                  .recordedOnlyFor(Math.min(age, ringBuffer))
                  .leaks(SITE, age * (10 + random.nextInt(10)) / 10)
                  .with(
                      Cause.DIRECT,
                      "Cache.put:7",
                      Math.max(0, Math.min(age, plateau) - Math.max(0, age - ringBuffer)),
                      Math.min(age, plateau),
                      age < plateau ? Trend.GROWING : Trend.FILLED);
            });

    assertThat(outliers(fleet)).isEmpty();
  }

  @Property(tries = 100, seed = "16")
  void anyOrderAndAnyPartitioningGiveTheSameFleet(@ForAll long seed) {
    Random random = new Random(seed);
    List<Summaries> parts = new ArrayList<>();
    for (int i = 2 + random.nextInt(30); i > 0; i--) {
      // Few distinct values, so that names, ages and sizes tie.
      Pod pod =
          pod(random.nextInt(20), 30L << random.nextInt(2))
              .holds(Cause.JAVA_HEAP, 100L << random.nextInt(2))
              .leaks("Site.of:" + random.nextInt(3), random.nextInt(6) == 0 ? 500 : 5);
      Skipped skipped = new Skipped("file-" + random.nextInt(9), "is empty");
      parts.add(new Summaries(List.of(pod.summary()), List.of(skipped)));
    }
    Fleet atOnce = Fleet.of(Summaries.merge(parts));

    while (parts.size() > 1) {
      Collections.shuffle(parts, random);
      List<Summaries> some = parts.subList(0, 2 + random.nextInt(Math.min(4, parts.size() - 1)));
      Summaries merged = Summaries.merge(some);
      some.clear();
      parts.add(merged);
    }

    assertThat(Fleet.of(parts.get(0))).isEqualTo(atOnce);
  }
}
