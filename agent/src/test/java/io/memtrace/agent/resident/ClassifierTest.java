package io.memtrace.agent.resident;

import static io.memtrace.agent.resident.Breakdown.UNKNOWN;
import static io.memtrace.agent.resident.InventedMap.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.agent.resident.Breakdown.FileBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClassifierTest {
  private final InventedMap map = new InventedMap().apart();
  private final List<Range> tracked = new ArrayList<>();
  private Range heap = Range.NONE;
  private Pages pages = Pages.EVEN;
  private long metaspace;
  private long inArenas;
  private long mallocMapped;
  private long nativeMappings;

  @Test
  void eachKindGetsItsOwnRegions() {
    heap = map.ahead(0, 100 * MIB);
    map.anonymous("rw-p", 60 * MIB, 50_000, "ac").anonymous("---p", 40 * MIB, 0, "nr");
    map.apart().named("[heap]", 900, 700);
    map.aligned().anonymous("rw-p", 4 * MIB, 3000, "nr").anonymous("---p", 60 * MIB, 0, "nr");
    map.anonymous("---p", 16, 0, "").anonymous("rw-p", 1008, 88, "ac nh");
    map.anonymous("rwxp", 2496, 400, "ex ac").anonymous("rw-p", 9000, 8000, "ac");
    map.named("/lib/libjvm.so", 20_000, 13_000).named("/dev/nvidia0", 64, 64);
    map.named("[stack]", 132, 32).named("[vdso]", 8, 8);
    metaspace = 5000;
    inArenas = 1200;
    mallocMapped = 2000;

    Breakdown breakdown = classify();

    assertThat(breakdown)
        .isEqualTo(
            new Breakdown(
                75_292 << 10,
                50_000 << 10,
                0,
                120 << 10,
                5000 << 10,
                400 << 10,
                3200 << 10,
                2500 << 10,
                13_000 << 10,
                Map.of()));
    assertThat(breakdown.other()).isEqualTo(1072 << 10);
  }

  @Test
  void aHeapThatJoinedItsNeighbourTakesOnlyItsOwnPages() {
    heap = map.ahead(200 * MIB, 600 * MIB);
    map.anonymous("rw-p", 600 * MIB, 250 * MIB, "ac");
    pages = (region, from, to) -> new Range(from, to).equals(heap) ? 50 << 20 : 0;
    mallocMapped = 200 * MIB;

    assertThat(classify().javaHeap()).isEqualTo(50 << 20);
    assertThat(classify().mallocInUse()).isEqualTo(200 << 20);
  }

  @Test
  void theViewsOfAZgcHeapAllCountAndTheFurtherOnesAreKnown() {
    for (int view = 0; view < 3; view++) {
      map.apart().region("rw-s", 900, 600, 200, "sh", "/memfd:java_heap (deleted)");
    }

    assertThat(classify().javaHeap()).isEqualTo(1800 << 10);
    assertThat(classify().heapCountedAgain()).isEqualTo(1200 << 10);
    assertThat(classify().mappedFiles()).isZero();
  }

  @Test
  void whatCannotBeToldLiesInTheRest() {
    map.anonymous("rw-p", 900, 800, "ac").named("[heap]", 100, 100);
    metaspace = inArenas = mallocMapped = UNKNOWN;

    Breakdown read = classify();

    assertThat(List.of(read.javaHeap(), read.metaspace(), read.mallocInUse(), read.mallocKept()))
        .containsOnly(UNKNOWN);
    assertThat(read.other()).isEqualTo(900 << 10);
  }

  @Test
  void aStackThatJoinedALargeBlockOnAnOlderKernelDoesNotTakeIt() {
    map.anonymous("---p", 16, 0, "").anonymous("rw-p", 1008 + 4100, 100 + 4100, "ac");
    map.anonymous("---p", 16, 0, "").anonymous("rw-p", 8 * MIB - 16, 5000, "ac");
    pages = (region, from, to) -> to - from == 1008 << 10 ? 100 << 10 : 0;
    mallocMapped = 4100;

    assertThat(classify().threadStacks()).isEqualTo(5100 << 10);
    assertThat(classify().mallocInUse()).isEqualTo(4100 << 10);
  }

  @Test
  void executableStacksAreNotCodeAndUnusedMetaspaceIsNoGuard() {
    map.anonymous("---p", 16, 0, "").anonymous("rwxp", 1008, 500, "ex ac");
    map.anonymous("---p", 192, 0, "nr").anonymous("rw-p", 1024, 64, "ac");

    assertThat(classify().threadStacks()).isEqualTo(500 << 10);
    assertThat(classify().code()).isZero();
  }

  @Test
  void fullArenasJoinAndAlignedMetaspaceIsNoArena() {
    map.aligned().anonymous("rw-p", 130 * MIB, 129 * MIB, "nr");
    map.anonymous("---p", 62 * MIB, 0, "nr");
    map.anonymous("rw-p", 4 * MIB, 4 * MIB, "ac").anonymous("---p", 60 * MIB, 0, "nr");
    map.anonymous("rw-p", 10 * MIB, 10 * MIB, "nr");
    inArenas = MIB;

    assertThat(classify().mallocKept()).isEqualTo(128 << 20);
  }

  @Test
  void blocksThatWereNeverTouchedTakeNothingFromALibrarysMappings() {
    map.anonymous("rw-p", 900 * MIB, 140 * MIB, "ac").named("[heap]", 50 * MIB, 2 * MIB);
    metaspace = 10 * MIB;
    nativeMappings = 130 * MIB;
    mallocMapped = 700 * MIB;
    inArenas = 50 * MIB;

    assertThat(classify().mallocInUse()).isEqualTo(2 << 20);
    assertThat(classify().mallocKept()).isZero();
    assertThat(classify().other()).isEqualTo(130 << 20);
  }

  @Test
  void trackedMappingsAddUpByFileHoweverTheKernelJoinsOrSplitsThem() {
    tracked.addAll(List.of(map.ahead(0, 100), map.ahead(100, 300), map.ahead(300, 700)));
    map.named("/data/a b", 300, 40).named("/data/c", 100, 4).named("/data/c", 300, 8);
    map.named("/data/c", 100, 100);
    tracked.add(map.ahead(0, 300));
    map.named("/data/a b", 300, 40);

    assertThat(classify().trackedFiles())
        .isEqualTo(
            Map.of(
                "/data/a b", new FileBytes(600 << 10, 80 << 10),
                "/data/c", new FileBytes(400 << 10, 12 << 10)));
    assertThat(classify().trackedMappings()).isEqualTo(92 << 10);
    assertThat(classify().mappedFiles()).isEqualTo(192 << 10);
  }

  @Test
  void aRegionThatIsListedAgainCountsOnce() {
    map.anonymous("rw-p", 100, 100, "ac").back(100).anonymous("rw-p", 300, 200, "ac");

    assertThat(classify().resident()).isEqualTo(200 << 10);
  }

  @Test
  void aPathOfAnyLengthSpoilsNoOtherRegion() {
    map.named("/" + "a".repeat(20_000), 8, 8);
    for (int region = 0; region < 1000; region++) {
      map.named("/données/" + region, 8, 4);
    }

    assertThat(classify().mappedFiles()).isEqualTo(4008 << 10);
    assertThat(map.regions().get(1000).name()).isEqualTo("/données/999");
  }

  private Breakdown classify() {
    Claims claims =
        new Claims(
            heap,
            1 << 20,
            bytes(metaspace),
            bytes(inArenas),
            bytes(mallocMapped),
            bytes(nativeMappings),
            tracked);
    return Classifier.classify(map.regions(), claims, pages);
  }

  private static long bytes(long kibibytes) {
    return kibibytes == UNKNOWN ? UNKNOWN : kibibytes << 10;
  }
}
