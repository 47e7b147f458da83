package io.memtrace.analyzer.explain;

import static io.memtrace.analyzer.explain.Story.MIB;
import static io.memtrace.analyzer.explain.Story.grown;
import static io.memtrace.analyzer.explain.Story.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Stories under the agent, whose recordings have sites and the kernel's map. */
class HoldersTest {
  private static final String DEFLATER = "java.util.zip.Deflater.<init>:1";
  private static final String BUFFER = "java.nio.DirectByteBuffer.<init>:1";
  private static final String UNSAFE = "jdk.internal.misc.Unsafe.allocateMemory:1";

  private Story story = Story.underAgent();

  private void deflate(long bytes, String caller) {
    story.program.allocateNative(
        "native:malloc", "libz.so.1", bytes, caller, "app.Zip.pack:7", DEFLATER);
    story.grow(ResidentKind.MALLOC_IN_USE, bytes);
  }

  private void keepBuffer(long bytes) {
    story.program.allocate(bytes, "app.Cache.put:3", BUFFER, UNSAFE);
    story.grow(ResidentKind.MALLOC_IN_USE, bytes);
  }

  @Test
  void aDeflaterThatIsNeverEndedIsNamedWithItsCallerAndNothingElseGrows() {
    story.steps(30, i -> deflate(2 * MIB, "app.Exporter.handle:41"));
    Explanation answer = story.why();

    assertThat(grown(answer))
        .extracting(Finding::cause, Finding::grew, Finding::growing)
        .containsExactly(tuple(Cause.NATIVE, 60 * MIB, true));
    Finding leak = answer.findings().get(0);
    assertThat(leak.what())
        .isEqualTo(
            "native memory of libz.so.1, from Zip.pack:7, called by Exporter.handle:41, through"
                + " Deflater.<init>");
    assertThat(leak.detail()).contains("30 allocations are live, and none was freed.");
    assertThat(leak.advice()).contains("end()");
  }

  @Test
  void ofTwoCallersThatShareALeakNeitherIsBlamedAlone() {
    story.steps(30, i -> deflate(2 * MIB, i % 2 == 0 ? "app.Export.run:1" : "app.Backup.run:2"));
    Finding leak = only(story.why(), Cause.NATIVE);

    assertThat(leak.grew()).isEqualTo(60 * MIB);
    assertThat(leak.holder().stack()).containsExactly("app.Zip.pack:7", DEFLATER);
    assertThat(leak.what()).doesNotContain("called by");
  }

  @Test
  void theFindingsAddUpToTheResidentSize() {
    story.steps(
        20,
        i -> {
          deflate(3 * MIB, "app.Exporter.handle:41");
          keepBuffer(2 * MIB);
          story.grow(ResidentKind.MALLOC_KEPT, MIB);
          story.grow(ResidentKind.OTHER, MIB / 2);
        });
    Explanation answer = story.why();

    assertThat(grown(answer))
        .extracting(Finding::cause, Finding::grew)
        .containsExactly(
            tuple(Cause.NATIVE, 60 * MIB),
            tuple(Cause.DIRECT, 40 * MIB),
            tuple(Cause.MALLOC_KEPT, 20 * MIB),
            tuple(Cause.UNEXPLAINED, 10 * MIB));
    assertThat(answer.findings().stream().mapToLong(Finding::now).sum()).isEqualTo(300 * MIB);
    assertThat(answer.resident().last()).isEqualTo(300 * MIB);
  }

  @Test
  void aPoolsChunksAreSplitIntoTheLeakersBuffersAndAnIdleRestThatBlamesNobody() {
    story.steps(
        16,
        i -> {
          story.program.growPool("netty", 4 * MIB, "app.Decode.read:5");
          story.grow(ResidentKind.MALLOC_IN_USE, 4 * MIB);
          story.program.allocateNative("pool:netty", "netty", 3 * MIB, "app.Audit.read:9");
        });

    assertThat(grown(story.why()))
        .extracting(Finding::cause, Finding::grew, each -> each.holder().site())
        .containsExactly(
            tuple(Cause.POOL_BUFFERS, 48 * MIB, "Audit.read:9"),
            tuple(Cause.POOL_IDLE, 16 * MIB, null));
  }

  @Test
  void buffersThatFillUnmarkedChunksAreNotCountedAgainAsDirectMemory() {
    story.steps(
        16,
        i -> {
          story.program.allocate(4 * MIB);
          story.grow(ResidentKind.MALLOC_IN_USE, 4 * MIB);
          story.program.allocateNative("pool:netty", "netty", 4 * MIB, "app.Audit.read:9");
        });

    assertThat(grown(story.why()))
        .extracting(Finding::cause, Finding::grew)
        .containsExactly(tuple(Cause.POOL_BUFFERS, 64 * MIB));
  }

  @Test
  void copiesOfHeapBuffersAreTheCacheOfNioAndNotALeak() {
    story.steps(
        20,
        i ->
            story.program.allocate(
                4 * MIB, "app.Files.send:2", "sun.nio.ch.Util.getTemporaryDirectBuffer:1", BUFFER));
    Explanation answer = story.why();

    assertThat(only(answer, Cause.NIO_CACHE).advice()).contains("jdk.nio.maxCachedBufferSize");
    assertThat(answer.headline()).contains("is not a leak");
  }

  @Test
  void buffersMayBeGarbageOnlyUntilACollectionHasLeftThemAlive() {
    story.steps(20, i -> keepBuffer(2 * MIB));
    Story collected = Story.underAgent();
    Explanation before = story.why();
    story = collected;
    story.steps(20, i -> keepBuffer(2 * MIB));
    story.collect(100 * MIB, 50 * MIB, 10 * MIB);

    assertThat(only(before, Cause.DIRECT).maybeGarbage()).isTrue();
    assertThat(before.headline()).contains("garbage");
    assertThat(only(story.why(), Cause.DIRECT).maybeGarbage()).isFalse();
  }

  @Test
  void whatUnsafeGaveIsNeverGarbage() {
    story.steps(20, i -> story.program.allocate(2 * MIB, "app.Table.grow:8", UNSAFE));

    assertThat(only(story.why(), Cause.DIRECT).maybeGarbage()).isFalse();
  }

  @Test
  void aMappingThatIsHardlyReadSaysHowLittleIsResident() {
    story.steps(
        10,
        i -> {
          story.program.allocateNative("mapped:file", "libdb.so", 100 * MIB, "app.Index.open:4");
          story.grow(ResidentKind.MAPPED_FILES, MIB);
          story.trackedMappings += MIB;
        });
    Explanation answer = story.why();

    assertThat(grown(answer)).extracting(Finding::cause).containsExactly(Cause.MAPPED);
    assertThat(answer.findings().get(0).detail()).contains("At most 10.0 MiB of it is resident");
  }

  @Test
  void aHolderFromBeforeTheRecordingIsListedAfterWhatGrew() {
    keepBuffer(500 * MIB);
    story.program.startRecording();
    story.steps(20, i -> deflate(MIB, "app.Exporter.handle:41"));

    assertThat(story.why().findings().subList(0, 2))
        .extracting(Finding::cause, Finding::grew, Finding::now)
        .containsExactly(
            tuple(Cause.NATIVE, 20 * MIB, 20 * MIB), tuple(Cause.DIRECT, 0L, 500 * MIB));
  }

  @Test
  void whatMallocGaveOutUnseenIsUnexplainedAndNotTheJvms() {
    story = Story.underAgent("native:malloc");
    story.steps(20, i -> story.grow(ResidentKind.MALLOC_IN_USE, 5 * MIB));
    List<Finding> grown = grown(story.why());

    assertThat(grown).extracting(Finding::cause).containsExactly(Cause.UNEXPLAINED);
    assertThat(grown.get(0).advice()).contains("native=off");
  }

  @Test
  void whatCameAfterTheLastCheckpointOfAKilledProcessIsUnexplained() {
    story.steps(5, i -> keepBuffer(2 * MIB));
    story.program.crash(0);
    story.seconds(
        4,
        i -> {
          story.grow(ResidentKind.MALLOC_IN_USE, i == 0 ? 0 : 50 * MIB);
          story.readMap();
        });

    assertThat(grown(story.why()))
        .extracting(Finding::cause, Finding::grew)
        .containsExactly(tuple(Cause.UNEXPLAINED, 200 * MIB), tuple(Cause.DIRECT, 10 * MIB));
  }

  @Test
  void gpuMemoryAndWhatTheProgramReportsHaveCausesOfTheirOwn() {
    story.steps(
        10,
        i -> {
          story.program.allocate("device:0", 8 * MIB, "app.Model.load:6");
          story.program.allocate("pages", 2 * MIB, "app.Store.page:9");
        });

    assertThat(grown(story.why()))
        .extracting(Finding::cause, Finding::grew)
        .containsExactly(tuple(Cause.DEVICE, 80 * MIB), tuple(Cause.TRACKED, 20 * MIB));
  }

  @Test
  void leakedClassLoadersAreNamedByTheirClass() {
    story.see(new Observation.Loaders(story.now(), "(bootstrap)", 1));
    story.steps(
        50,
        i -> {
          story.grow(ResidentKind.METASPACE, 2 * MIB);
          story.see(new Observation.Loaders(story.now(), "app.ScriptLoader", 10L * i));
        });
    Finding leak = story.why().findings().get(0);

    assertThat(leak.what())
        .isEqualTo("metaspace: 490 more class loaders of the class app.ScriptLoader");
    assertThat(leak.growing()).isTrue();
  }

  @Test
  void aCacheThatFilledIsNoLeak() {
    story.steps(8, i -> keepBuffer(10 * MIB));
    story.steps(32, i -> {});
    Explanation answer = story.why();

    assertThat(only(answer, Cause.DIRECT).grew()).isEqualTo(80 * MIB);
    assertThat(answer.growing()).isFalse();
    assertThat(answer.headline()).contains("no sign of a leak");
  }
}
