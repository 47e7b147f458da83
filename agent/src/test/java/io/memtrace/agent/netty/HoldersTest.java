package io.memtrace.agent.netty;

import static io.memtrace.agent.netty.HandlerCalls.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HoldersTest {
  private static final int AUDIT = 1;
  private static final int REPLY = 2;
  private static final int TRANSPORT = 3;
  private static final String HEAD = "io.netty.channel.DefaultChannelPipeline$HeadContext.write";

  private final Holders holders = new Holders(NONE);

  @Test
  void aReleaseThatCouldBeEitherHandlersBlamesNeither() {
    auditRetainsAndPassesTo(REPLY, "app.Reply.channelRead");

    holders.release(NONE, at("app.Worker.run:9"));

    assertThat(lastSeen()).isEqualTo("nowhere");
  }

  @Test
  void aReleaseFromAHandlersAnonymousClassIsThatHandlers() {
    auditRetainsAndPassesTo(REPLY, "app.Reply.channelRead");

    holders.release(NONE, at("app.Audit$1.run:9"));

    assertThat(lastSeen()).isEqualTo("app.Reply.channelRead");
  }

  @Test
  void aWriteThatEndsOutsideAnyHandlerLeavesTheRetain() {
    auditRetainsAndPassesTo(TRANSPORT, HEAD);
    assertThat(lastSeen()).isEqualTo(HEAD);

    holders.release(NONE, null);

    assertThat(lastSeen()).isEqualTo("app.Audit.channelRead:5");
  }

  @Test
  void aRetainThatItsMethodMatchesIsNotNamed() {
    holders.handOn(NONE, AUDIT, given("app.Audit.channelRead"));
    holders.add(AUDIT, at("app.Audit.channelRead:5"), 1);

    holders.release(AUDIT, at("app.Audit.channelRead:7"));

    assertThat(lastSeen()).isEqualTo("app.Audit.channelRead");
  }

  @Test
  void aCacheThatEvictsItsReferenceIsNotNamedForAnothersLeak() {
    holders.add(NONE, at("app.Cache.put:3", "app.Main.main:10"), 1);
    holders.add(NONE, at("app.Journal.keep:8", "app.Main.main:11"), 1);

    holders.release(NONE, at("app.Cache.evict:4"));
    holders.release(NONE, at("app.Main.main:12"));

    assertThat(lastSeen()).isEqualTo("app.Journal.keep:8");
  }

  @Test
  void aBufferWithReferencesThatWereNeverSeenIsStillFollowed() {
    holders.release(NONE, null);
    holders.release(NONE, null);
    holders.handOn(AUDIT, REPLY, given("app.Reply.channelRead"));

    assertThat(lastSeen()).isEqualTo("app.Reply.channelRead");
  }

  @Test
  void aRetainByNettysOwnHandlerIsNotLaidOnTheHandlerBeforeIt() {
    Stack stack =
        stack(
            "io.memtrace.agent.netty.BufferHooks.retained:1",
            "io.netty.buffer.AbstractByteBuf.readRetainedSlice:2",
            "io.netty.handler.codec.ByteToMessageDecoder.channelRead:3",
            "io.netty.channel.AbstractChannelHandlerContext.fireChannelRead:4",
            "app.Audit.channelRead:5");

    assertThat(Place.of(stack, "io.netty.")).isNull();
  }

  private void auditRetainsAndPassesTo(int receiver, String frame) {
    holders.handOn(NONE, AUDIT, given("app.Audit.channelRead"));
    holders.add(AUDIT, at("app.Audit.channelRead:5"), 1);
    holders.handOn(AUDIT, receiver, given(frame));
  }

  private String lastSeen() {
    Place place = holders.lastSeen();
    return place == null ? "nowhere" : Sites.STACKS.text(place.stack(), 0);
  }

  private static Place given(String frame) {
    return new Place(stack(frame), frame);
  }

  private static Place at(String... frames) {
    return Objects.requireNonNull(Place.of(stack(frames), "io.netty."));
  }

  private static Stack stack(String... frames) {
    int[] ids = Stream.of(frames).mapToInt(Sites.STACKS::frame).toArray();
    return Sites.STACKS.of(ids, ids.length);
  }
}
