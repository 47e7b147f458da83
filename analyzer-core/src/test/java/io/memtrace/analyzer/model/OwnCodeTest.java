package io.memtrace.analyzer.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OwnCodeTest {
  private static final CallStack NETTY =
      stack(
          "java.lang.Thread.run:833",
          "com.acme.Audit.read:41",
          "org.other.Codec.encode:9",
          "io.grpc.netty.shaded.io.netty.buffer.PooledByteBufAllocator.newDirectBuffer:400",
          "com.acme.shaded.io.netty.buffer.PoolArena.allocate:12",
          "java.nio.ByteBuffer.allocateDirect:332");

  @Test
  void theSiteIsTheInnermostFrameOutsideTheJdkAndKnownLibrariesEvenIfRelocated() {
    assertThat(OwnCode.DEFAULT.siteOf(NETTY)).isEqualTo("Codec.encode:9");
    assertThat(OwnCode.DEFAULT.through(NETTY)).isEqualTo("PooledByteBufAllocator.newDirectBuffer");
  }

  @Test
  void namedPackagesWinWhereAStackHasThem() {
    assertThat(new OwnCode(List.of("com.acme.Audit")).siteOf(NETTY)).isEqualTo("Audit.read:41");
    assertThat(new OwnCode(List.of("com.ac")).siteOf(NETTY)).isEqualTo("Codec.encode:9");
    assertThat(new OwnCode(List.of("java.nio")).siteOf(NETTY))
        .isEqualTo("ByteBuffer.allocateDirect:332");
  }

  @Test
  void aStackOfLibrariesAndMarksHasNoSite() {
    CallStack cut =
        stack(
            "(truncated)",
            "org.apache.lucene.store.MMapDirectory.map:3",
            "sun.nio.ch.FileChannelImpl.map:1");

    assertThat(OwnCode.DEFAULT.siteOf(cut)).isNull();
    assertThat(OwnCode.DEFAULT.through(cut)).isEqualTo("MMapDirectory.map");
    assertThat(OwnCode.DEFAULT.siteOf(stack("(other)"))).isNull();
  }

  @Test
  void aClassInTheUnnamedPackageIsOwnCode() {
    assertThat(OwnCode.DEFAULT.siteOf(stack("Planted.lambda$main$0:7")))
        .isEqualTo("Planted.lambda$main$0:7");
  }

  @Test
  void generatedFramesAndMemtracesOwnAreLeftOut() {
    assertThat(
            List.of(
                "io.memtrace.Memtrace.allocated:80",
                "io.memtrace.agent.host.HostHooks.allocated",
                "app.Main$$Lambda$14/0x0000000800c01200.run",
                "java.lang.invoke.DirectMethodHandle$Holder.invokeStatic"))
        .allMatch(Frames::isLeftOut);
    assertThat(List.of("io.memtrace.samples.Shop.run:3", "app.Main.lambda$main$0:4"))
        .noneMatch(Frames::isLeftOut);
  }

  private static CallStack stack(String... frames) {
    return new CallStack(List.of(frames));
  }
}
