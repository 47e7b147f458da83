package io.memtrace.analyzer.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.recording.Fingerprint;
import io.memtrace.analyzer.recording.Fingerprint.ChunkMark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GroupingTest {
  /** A file with a chunk between each two edges. A ledger of 0 and a JVM of "" are absent. */
  private static FileSurvey file(String name, long ledger, String jvm, long... edges) {
    List<ChunkMark> chunks =
        IntStream.range(1, edges.length)
            .mapToObj(i -> new ChunkMark(edges[i - 1], edges[i], (int) (edges[i] - edges[i - 1])))
            .toList();
    Fingerprint fingerprint =
        new Fingerprint(
            chunks,
            ledger == 0 ? List.of() : List.of(ledger),
            jvm.isEmpty() ? List.of() : List.of(jvm),
            false);
    return new FileSurvey(List.of(new FileSurvey.Member(name, name, fingerprint)), List.of());
  }

  private static List<String> groups(FileSurvey... files) {
    return Grouping.of(List.of(files)).groups().stream()
        .map(group -> group.source() + group.files())
        .sorted()
        .toList();
  }

  @Test
  void chunksThatFollowEachOtherAreOneProcessWhichItsFolderNames() {
    assertThat(
            groups(
                file("a/2", 0, "", 20, 30), file("b/1", 0, "", 11, 21), file("a/1", 0, "", 10, 20)))
        .containsExactly("a[a/1, a/2]", "b/1[b/1]");
  }

  @Test
  void dumpsWithAGapBetweenThemAreJoinedByTheirLedgerOrTheirJvm() {
    assertThat(
            groups(
                file("all/a1", 7, "", 10, 20),
                file("all/a2", 7, "", 50, 60),
                file("all/b1", 0, "pid 1", 11, 21),
                file("all/b2", 0, "pid 1", 51, 61)))
        .containsExactly("all/a1[all/a1, all/a2]", "all/b1[all/b1, all/b2]");
  }

  @Test
  void containersWithOnePidAndOneStartStayApart() {
    assertThat(groups(file("a", 0, "pid 1", 10, 20), file("b", 0, "pid 1", 11, 21)))
        .containsExactly("a[a]", "b[b]");
  }

  @Test
  void aCopyAndAnEarlierDumpAreSkippedButADumpThatAddsAChunkIsNot() {
    Grouping grouping =
        Grouping.of(
            List.of(
                file("pod copy", 7, "", 10, 20, 30),
                file("pod", 7, "", 10, 20, 30),
                file("pod", 7, "", 10, 20, 30),
                file("early", 7, "", 10, 15),
                file("late", 7, "", 20, 30, 35)));

    assertThat(grouping.groups())
        .extracting(FileGroup::files)
        .containsExactly(List.of("pod", "late"));
    assertThat(grouping.skipped())
        .containsExactly(
            new Skipped("early", "repeats pod, and counts once"),
            new Skipped("pod copy", "repeats pod, and counts once"));
  }

  @Property(tries = 100, seed = "16")
  void filesInAnyOrderGiveOneGroupForEachJvm(@ForAll long seed) {
    Random random = new Random(seed);
    int jvms = 1 + random.nextInt(8);
    List<FileSurvey> files = new ArrayList<>();
    for (int jvm = 1; jvm <= jvms; jvm++) {
      for (int dump = random.nextInt(5); dump >= 0; dump--) {
        long start = jvm + 100L * random.nextInt(6);
        files.add(file(jvm + "-" + dump, jvm, "", start, start + 100, start + 200));
      }
    }
    Grouping inOrder = Grouping.of(files);
    Collections.shuffle(files, random);

    assertThat(Grouping.of(files)).isEqualTo(inOrder);
    assertThat(inOrder.groups()).hasSize(jvms);
  }
}
