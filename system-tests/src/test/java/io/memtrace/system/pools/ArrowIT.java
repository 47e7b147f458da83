package io.memtrace.system.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An unchanged program on real Arrow, against Arrow's own count. */
class ArrowIT {
  private static final String SPACE = "pool:arrow";

  @TempDir Path folder;

  @Test
  void overUnsafeLiveBytesAreArrowsAndEachRefusalIsAFailedAllocation() {
    Pools run = check(query("arrow-memory-unsafe"));

    assertThat(run.failures()).containsExactly(SPACE + " 2048", SPACE + " 3001", SPACE + " 4096");
    assertThat(run.report().json().get("spaces").has("pool:netty")).isFalse();
  }

  @Test
  void overNettyNoBufferAndNoRefusalCountsInBothPools() {
    Jvm jvm =
        query("arrow-memory-netty", "netty-")
            .flags("-Dio.netty.noUnsafe=false", "-Dio.netty.tryReflectionSetAccessible=true")
            .flags("-Dio.netty.maxDirectMemory=" + ArrowQuery.PAST_NETTYS_LIMIT / 2)
            .arguments("netty");
    Pools run = check(jvm);

    assertThat(run.failures())
        .hasSize(5)
        .endsWith(
            SPACE + " " + ArrowQuery.PAST_NETTYS_LIMIT,
            "pool:netty " + (ArrowQuery.PAST_NETTYS_LIMIT + 1));
    assertThat(run.report().json().at("/spaces/pool:netty/allocations").asLong()).isZero();
  }

  private Pools check(Jvm jvm) {
    Pools run = Pools.run(jvm, folder, "full");
    assertThat(run.notices()).isEmpty();
    assertThat(run.report().figure(SPACE, "live")).isEqualTo(run.traced().printed("live"));
    assertThat(run.holders(SPACE))
        .filteredOn(holder -> !holder.get("site").asText().contains("churn"))
        .extracting(
            holder -> holder.get("site").asText().replaceAll(":.*", ""),
            holder -> holder.get("live").asInt(),
            holder -> holder.path("last_seen").asText())
        .containsExactlyInAnyOrder(
            tuple("ArrowQuery.handOver", ArrowQuery.HANDED_OVER, "(allocator sink)"),
            tuple("ArrowQuery.wrap", ArrowQuery.FOREIGN, ""));
    assertThat(run.holders("host"))
        .filteredOn(holder -> holder.get("live").asLong() >= ArrowQuery.HANDED_OVER)
        .singleElement()
        .satisfies(chunks -> assertThat(chunks.has("site")).isFalse());
    return run;
  }

  private static Jvm query(String... memory) {
    return Jvm.withoutLibrary(ArrowQuery.class)
        .classPath(Traced.jars("arrow-memory-core", "slf4j-api"))
        .classPath(Traced.jars(memory))
        .flags("--add-opens=java.base/java.nio=ALL-UNNAMED");
  }
}
