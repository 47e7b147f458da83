package io.memtrace.system.pools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unchanged programs on real versions of Netty, against those programs' own counts. */
class NettyIT {
  private static final String SPACE = "pool:netty";
  private static final String[] ALL = {"Pooled", "Adaptive", "Unpooled"};

  @TempDir Path folder;

  @Test
  void netty42IsFollowedAsNamedModules() {
    String modules =
        Stream.of(Netty.latest())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Jvm jvm =
        Jvm.withoutLibrary(NettyService.class)
            .flags("--module-path=" + modules, "--add-modules=ALL-MODULE-PATH")
            .flags("--enable-native-access=io.netty.common");

    check(jvm.arguments((Object[]) ALL), ALL);
  }

  @Test
  void theLatestNetty41IsFollowedThroughItsLeakDetectorsWrappers() throws IOException {
    Jvm jvm =
        Jvm.withoutLibrary(NettyService.class)
            .classPath(Netty.fetched("4.1-latest"))
            .flags("-Dio.netty.leakDetection.level=paranoid")
            .flags("-Dio.netty.leakDetection.targetRecords=0");

    check(jvm.arguments((Object[]) ALL), ALL);
  }

  @Test
  void anOlderNetty41IsFollowedWithoutUnsafe() throws IOException {
    Jvm jvm =
        Jvm.withoutLibrary(NettyService.class)
            .classPath(Netty.fetched("4.1-older"))
            .flags("-Dio.netty.noUnsafe=true");

    check(jvm.arguments("Pooled", "Unpooled"), "Pooled", "Unpooled");
  }

  @Test
  void theNettyInsideGrpcIsFollowedInAChildLoader() throws IOException {
    Jvm jvm =
        inChildLoader(NettyService.class, String.join(",", ALL))
            .arguments(Netty.programsForGrpc(folder))
            .arguments((Object[]) Netty.fetched("grpc"));

    check(jvm, ALL);
  }

  @Test
  void aLeakedBufferKeepsNoClassLoaderAlive() {
    Pools run = Pools.run(oneLeak(), folder, "light");

    assertThat(run.traced().printed("collected")).isEqualTo(1);
    assertThat(run.report().figure(SPACE, "live")).isEqualTo(OneLeak.BYTES);
  }

  @Test
  void aVersionThatIsNotKnownIsLeftAloneWithOneLine() throws IOException {
    String changed = "io/netty/buffer/PooledByteBuf.class";
    Path file = folder.resolve("next").resolve(changed);
    Files.createDirectories(file.getParent());
    try (InputStream in = getClass().getResourceAsStream("/" + changed)) {
      Files.write(
          file, Netty.renamed(in.readAllBytes(), name -> name.equals("init0") ? "start" : name));
    }

    Pools run = Pools.run(oneLeak(folder.resolve("next")), folder, "light");

    assertThat(run.notices()).singleElement().asString().contains("Netty in io.netty", "init0");
    assertThat(run.report().messages()).contains(SPACE + " is not tracked");
    assertThat(run.report().json().get("spaces").has(SPACE)).isFalse();
    assertThat(run.report().figure("host", "allocated")).isGreaterThanOrEqualTo(OneLeak.BYTES);
  }

  @Test
  void withPoolsOffThereIsNoSpaceAndNoLine() {
    Pools run = Pools.run(oneLeak(), folder, "light", "pools=off");

    assertThat(run.notices()).isEmpty();
    assertThat(run.report().json().toString()).doesNotContain(SPACE);
  }

  private void check(Jvm jvm, String... allocators) {
    Pools run = Pools.run(jvm, folder, "light", "scope=*.NettyService::use*");
    assertThat(run.notices()).isEmpty();
    assertThat(run.report().warnings()).as(run.report().messages()).hasSize(1);
    assertThat(run.report().json().get("spaces").has("pool:arrow")).isFalse();

    Map<String, Long> planted =
        new TreeMap<>(Map.of("NettyService.cache:N", (long) NettyService.CACHED));
    for (Fault fault : Fault.values()) {
      planted.merge(fault.lastSeen, (long) fault.bytes(), Long::sum);
    }
    List<JsonNode> holders = run.holders(SPACE);
    long all = EchoServer.LEAKED * EchoServer.BUFFER;
    for (String allocator : allocators) {
      String path = "NettyService.use" + allocator;
      long own = run.traced().printed(allocator);
      assertThat(run.report().figure(path, SPACE, "live")).as(allocator).isEqualTo(own);
      all += own;
      assertThat(byLastSeen(holders, path)).as(allocator).isEqualTo(planted);
    }
    assertThat(run.report().figure(SPACE, "live")).isEqualTo(all);

    assertThat(holders)
        .filteredOn(holder -> holder.at("/path/0").asText().equals("(unscoped)"))
        .map(holder -> holder.path("last_seen").asText("nowhere"))
        .allMatch(place -> place.contains("Audit.channelRead:"))
        .isNotEmpty();
    // All that the program itself took from the JDK are the small buffers that it wrapped.
    assertThat(run.holders("host"))
        .filteredOn(holder -> holder.get("live").asLong() > 200_000)
        .singleElement()
        .satisfies(chunks -> assertThat(chunks.has("site")).isFalse())
        .satisfies(chunks -> assertThat(chunks.get("live").asLong()).isGreaterThan(17_000_003));
  }

  /** The live bytes of the planted faults, with N in place of a line. */
  private static Map<String, Long> byLastSeen(List<JsonNode> holders, String path) {
    return holders.stream()
        .filter(holder -> holder.at("/path/0").asText().equals(path))
        .filter(holder -> !holder.get("site").asText().startsWith("RandomBuffers."))
        .collect(
            Collectors.groupingBy(
                holder -> holder.path("last_seen").asText("nowhere").replaceAll(":\\d+", ":N"),
                TreeMap::new,
                Collectors.summingLong(holder -> holder.get("live").asLong())));
  }

  private static Jvm oneLeak(Path... first) {
    return inChildLoader(OneLeak.class, "")
        .arguments((Object[]) first)
        .arguments(Jvm.locationOf(OneLeak.class))
        .arguments((Object[]) Netty.latest());
  }

  private static Jvm inChildLoader(Class<?> program, String arguments) {
    return Jvm.withoutLibrary(ChildLoader.class).arguments(program.getName(), arguments);
  }
}
