package io.memtrace.analyzer.leaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.query.Analyzed;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What {@code leaks} makes of the ledger's sites, in a light recording. */
class SiteLeaksTest {
  private static final String LEAK = "app.Exporter.handle:41";
  private static final String CACHE = "app.Cache.load:9";
  private static final String CHUNK = "io.netty.buffer.PoolArena.newChunk:3";
  private static final int ROUNDS = 12;

  private final InventedProcess program = new InventedProcess();

  SiteLeaksTest() {
    program.takeSites();
    program.turnLight();
    program.startRecording();
  }

  @Test
  void aGrowingPathNamesTheSiteThatGrowsAndNotTheLargerCache() {
    program.allocate(5000, CACHE);
    rounds(() -> program.allocate(10, LEAK));

    assertThat(holders(false))
        .extracting(
            Holder::live, Holder::trend, each -> each.site().label(), each -> each.share().live())
        .containsExactly(tuple(5120L, Trend.GROWING, "Exporter.handle:41", 120L));
  }

  @Test
  void aLeakThroughManyCallersIsStillNamedByItsSite() {
    program.allocate(5000, CACHE);
    // Every row of a checkpoint takes time here, so all rows are there from the start.
    IntStream.rangeClosed(1, ROUNDS)
        .forEach(line -> program.free(program.allocate(1, "app.Main.run:" + line, LEAK)));
    int[] caller = {0};
    rounds(() -> program.allocate(10, "app.Main.run:" + ++caller[0], LEAK));

    assertThat(holders(false).get(0).share().live()).isEqualTo(120);
  }

  @Test
  void withStacksEachSiteHasItsOwnTrendAndNoAgeAndTheRestStaysWithThePath() {
    program.allocate(5000, CACHE);
    program.allocate(3);
    rounds(() -> program.allocate(10, LEAK));

    assertThat(holders(true))
        .extracting(each -> each.path().label(), Holder::live, Holder::trend, Holder::age)
        .containsExactly(
            tuple("app.Exporter.handle", 120L, Trend.GROWING, null),
            tuple("app.Cache.load", 5000L, Trend.FILLED, null),
            tuple("(unscoped)", 3L, Trend.FILLED, null));
  }

  @Test
  void ofTwoLinesInOneMethodTheOneThatGrowsIsNamed() {
    program.allocate(5000, "app.Exporter.handle:30");
    rounds(() -> program.allocate(10, LEAK));

    assertThat(holders(true))
        .extracting(Holder::live, Holder::trend, each -> each.site().label())
        .containsExactly(tuple(5120L, Trend.GROWING, "Exporter.handle:41"));
  }

  @Test
  void buffersOfOneStackAreToldApartByWhereTheyWereLastSeen() {
    program.track("pool:netty", 0);
    program.seen(program.allocateNative("pool:netty", null, 700, LEAK), "app.Reply.channelRead");
    rounds(
        () ->
            program.seen(
                program.allocateNative("pool:netty", null, 10, LEAK),
                "app.Audit.read:3",
                "io.netty.buffer.ByteBuf.retain:1"));

    assertThat(holders(true))
        .extracting(each -> each.site().lastSeen(), Holder::live, Holder::growing)
        .containsExactly(
            tuple("Audit.read:3", 120L, true), tuple("Reply.channelRead", 700L, false));
  }

  @Test
  void aPoolThatWarmsUpIsNotGrowingAndIsNotItsGrowers() {
    program.track("pool:netty", 0);
    program.allocateNative("pool:netty", null, 10, CACHE);
    program.in("login", () -> program.allocate(7, CACHE));
    rounds(() -> program.in("login", () -> program.growPool("netty", 1000)));

    for (boolean stacks : List.of(false, true)) {
      assertThat(holders(stacks))
          .filteredOn(each -> each.space().equals("host"))
          .extracting(
              each -> each.path().scope().label(),
              Holder::live,
              Holder::growing,
              each -> each.site().label())
          .containsExactly(
              tuple("(pool:netty)", 12_000L, false, null),
              tuple("login", 7L, false, "Cache.load:9"));
    }
    assertThat(Analyzed.of(program).figure("login", Figure.LIVE)).isEqualTo(12_007);
  }

  @Test
  void aLeakOfBuffersComesBeforeThePoolThatItMakesGrow() {
    program.track("pool:netty", 0);
    rounds(
        () -> {
          program.allocateNative("pool:netty", null, 10, LEAK);
          program.growPool("netty", 1000);
        });

    assertThat(holders(false))
        .extracting(Holder::space, Holder::pool, Holder::growing)
        .containsExactly(tuple("pool:netty", null, true), tuple("host", "pool:netty", true));
  }

  @Test
  void anEventsStackDoesNotChargeAChunkToItsGrowerEither() {
    InventedProcess full = new InventedProcess();
    full.takeSites();
    full.recordStacks();
    full.growPool("netty", 1000, CACHE, CHUNK);

    assertThat(Analyzed.run(full, 0, Long.MAX_VALUE).leaks().holders())
        .extracting(Holder::pool, Holder::live)
        .containsExactly(tuple("pool:netty", 1000L));
  }

  private void rounds(Runnable work) {
    for (int i = 0; i < ROUNDS; i++) {
      work.run();
      program.checkpoint();
    }
  }

  private List<Holder> holders(boolean stacks) {
    return Analyzed.run(program, 0, Long.MAX_VALUE)
        .with(stacks, FrameOptions.DEFAULT)
        .leaks()
        .holders();
  }
}
