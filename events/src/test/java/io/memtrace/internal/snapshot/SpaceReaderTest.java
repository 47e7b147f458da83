package io.memtrace.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.sites.Sites;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpaceReaderTest {
  private final Ledger ledger = new Ledger(named -> {});

  @Test
  void estimatesAreCutToWhatTheExactSitesLeave() {
    assertThat(divided(1000, site(400, false), site(900, true), site(300, true)))
        .containsExactly("400", "~450", "~150");
  }

  @Test
  void whatTheSitesLeaveOverStaysWithThePathAndIsAsUncertainAsThey() {
    assertThat(divided(1000, site(400, false))).containsExactly("400", "600");
    assertThat(divided(1000, site(400, true))).containsExactly("~400", "~600");
  }

  @Test
  void aSiteThatWasFreedBetweenTheTwoReadingsHoldsNothing() {
    assertThat(divided(0, site(400, false))).isEmpty();
  }

  @Test
  void readingLeavesAChangeDueForTheNextCheckpoint() {
    Account account = ledger.account(ledger.unscoped(), ledger.space("host"));
    account.add(new Account.Balance(0, 1, 77, 1, 77, 0, 0, 0, 0));

    assertThat(SpaceReader.read(account.space(), 0).liveBytes()).isEqualTo(77);
    assertThat(account.hasChanged()).isTrue();
  }

  @Test
  void theSiteIsTheInnermostFrameOutsideTheJdkTheLibrariesAndMemtrace() {
    int[] frames =
        List.of(
                "io.memtrace.agent.host.HostHooks.allocated:5",
                "java.nio.ByteBuffer.allocateDirect:332",
                "io.grpc.netty.shaded.io.netty.buffer.PoolArena.allocate:9",
                "com.acme.java.Exporter$Part.handle:41",
                "com.acme.Main.main:3")
            .stream()
            .mapToInt(Sites.STACKS::frame)
            .toArray();

    assertThat(OwnCode.site(Sites.STACKS.of(frames, 5))).isEqualTo("Exporter$Part.handle:41");
    assertThat(OwnCode.site(Sites.STACKS.of(frames, 3))).isNull();
    assertThat(OwnCode.site(Sites.STACKS.of("(pool:netty)"))).isNull();
  }

  private Holding site(long bytes, boolean estimated) {
    return new Holding(ledger.unscoped(), null, null, null, bytes, bytes / 10, estimated);
  }

  private List<String> divided(long bytes, Holding... sites) {
    List<Holding> parts = new ArrayList<>();
    SpaceReader.divide(site(bytes, false), List.of(sites), parts);
    return parts.stream().map(part -> (part.estimated() ? "~" : "") + part.bytes()).toList();
  }
}
