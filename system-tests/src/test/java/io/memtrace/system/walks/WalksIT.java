package io.memtrace.system.walks;

import static io.memtrace.system.walks.WalkedProgram.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.natives.CallsLibrary;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.walks.RecordedSites.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stacks that the C library walks, against those of exceptions on the same lines. */
class WalksIT {
  private static final String TRUNCATED = "(truncated)";

  @TempDir Path folder;

  private List<Site> sites;
  private List<String> witnessed;

  @Test
  void withG1EachSiteIsRightOrSaysThatItIsCutAndThosePastTheLimitMerge() throws IOException {
    record("sites=all", "many", "-XX:+UseG1GC", "-Xmn300m", "-Xcheck:jni");

    assertEachKindOfStack();
    List<Site> many = sitesIn("many");
    assertThat(many).hasSizeGreaterThan(16_000).noneMatch(Site::estimated);
    assertThat(many).anyMatch(site -> site.frames().equals(List.of("(other)")));
    // A walk fails while the collector has stopped the program.
    assertThat(many.stream().mapToLong(Site::live).sum())
        .isBetween(9L * WalkedProgram.MANY_STACKS, 10L * WalkedProgram.MANY_STACKS);
  }

  @Test
  void withZgcEachSiteIsRightOrSaysThatItIsCutAndALeakInBusyCodeIsEstimated() throws IOException {
    record("sites=auto", "busy", "-XX:+UseZGC", "-XX:-ZProactive");

    assertEachKindOfStack();
    assertThat(sitesIn("busy")).anyMatch(Site::estimated);
    assertThat(sitesIn("busy").stream().mapToLong(Site::live).sum())
        .isCloseTo(WalkedProgram.LEAKED, withinPercentage(30));
  }

  private void assertEachKindOfStack() {
    assertWhole("malloc", "native:malloc", 1009);
    assertThat(onlySite("freed").live()).isZero();
    assertWhole("mmap", "native:mmap", 7 * MIB);
    assertWhole("file", "mapped:file", 3 * MIB);
    assertWhole("deep", "native:malloc", 3001);
    for (String scope : List.of("deeper", "deepest")) {
      assertRightOrCut(scope);
      assertThat(onlySite(scope).frames()).hasSize(257);
    }
    assertWhole("thread", "native:malloc", 4001);
    assertWhole("subclass", "native:malloc", 4001);
    assertRightOrCut("attached");
    assertThat(onlySite("cramped").live()).isBetween(30L, 70L);
    assertThat(sitesIn("signal")).isEmpty();
    assertThat(sitesIn("(unscoped)")).isEmpty();
    assertBuffers("buffer", 2000L, 2000L);

    assertRightOrCut("deoptimized");
    assertBuffers("deoptimized-buffer", 18_002L);
    assertRightOrCut("obsolete");
    assertWhole("redefined", "native:malloc", 7001);
    assertWhole("named", "native:malloc", 6007);
    assertRightOrCut("unloaded");
    assertThat(onlySite("load-class").live()).isEqualTo(22);
    assertThat(onlySite("load-class").frames()).hasSize(4).endsWith(TRUNCATED);
    assertThat(sites)
        .filteredOn(site -> site.scope().equals("look-up") && site.library().equals("libjava.so"))
        .map(Site::frames)
        .containsExactly(List.of("java.io.UnixFileSystem.getBooleanAttributes0", TRUNCATED));

    if (Runtime.version().feature() >= 21) {
      assertWhole("virtual", "native:malloc", 5003);
      assertRightOrCut("frozen");
      assertBuffers("frozen-buffer", 2000L, 2000L);
    }
    if (Runtime.version().feature() >= 22) {
      assertThat(sitesIn("ffm").get(0).frames()).isEqualTo(witnessed("ffm").get(0));
      assertThat(sitesIn("critical")).isEmpty();
    }
  }

  private void assertWhole(String scope, String space, long live) {
    Site site = onlySite(scope);
    assertThat(callers(site)).as(scope).isEqualTo(witnessed(scope).get(0));
    assertThat(site.space()).isEqualTo(space);
    assertThat(site.live()).as(scope).isEqualTo(live);
  }

  private void assertRightOrCut(String scope) {
    List<String> frames = callers(onlySite(scope));
    List<String> expected = witnessed(scope).get(0);
    if (!frames.equals(expected)) {
      assertThat(frames).as(scope).endsWith(TRUNCATED);
      assertThat(frames.subList(0, frames.size() - 1))
          .isEqualTo(expected.subList(0, frames.size() - 1));
    }
  }

  /** Java's own allocations have whole stacks, wherever the C library's walk ends. */
  private void assertBuffers(String scope, Long... live) {
    List<Site> buffers =
        sites.stream()
            .filter(site -> site.scope().equals(scope) && site.space().equals("host"))
            .toList();
    assertThat(buffers).as(scope).map(Site::live).containsExactly(live);
    assertThat(buffers)
        .map(
            site -> site.frames().stream().dropWhile(frame -> !frame.contains(".system.")).toList())
        .hasSameElementsAs(witnessed(scope));
  }

  private static List<String> callers(Site site) {
    assertThat(site.frames().get(0)).startsWith("io.memtrace.system.natives.Calls.m");
    return site.frames().subList(1, site.frames().size());
  }

  private Site onlySite(String scope) {
    assertThat(sitesIn(scope)).as(scope).hasSize(1);
    return sitesIn(scope).get(0);
  }

  /** Leaves out what the JDK's libraries allocate as classes load. */
  private List<Site> sitesIn(String scope) {
    return sites.stream()
        .filter(site -> site.scope().equals(scope))
        .filter(site -> List.of(CallsLibrary.NAME, "(FFM)").contains(site.library()))
        .toList();
  }

  private List<List<String>> witnessed(String scope) {
    return witnessed.stream()
        .filter(line -> line.startsWith(scope + " "))
        .map(line -> List.of(line.substring(scope.length() + 1).split(" ", -1)))
        .toList();
  }

  private void record(String option, String lastStep, String... flags) throws IOException {
    Path file = folder.resolve("run.jfr");
    Outcome outcome =
        Jvm.of(WalkedProgram.class)
            .flags(CallsLibrary.flag(folder), "-javaagent:" + Traced.AGENT + "=" + option)
            .flags(Jvm.agentOf(ChangingCode.class, folder, "Can-Redefine-Classes"), "-Xbatch")
            // No collection comes by itself, since a walk during one would fail.
            .flags("-Xmx3g", "-XX:MetaspaceSize=256m")
            .flags(flags)
            .arguments(lastStep, file)
            .run()
            .expect(0);
    assertThat(outcome.out() + outcome.err()).doesNotContain("memtrace:", "NativeWalker");
    witnessed = outcome.out().lines().toList();
    sites = RecordedSites.read(file);
  }
}
