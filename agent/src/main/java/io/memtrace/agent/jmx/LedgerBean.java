package io.memtrace.agent.jmx;

import io.memtrace.agent.hook.Notices;
import io.memtrace.internal.snapshot.Holding;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import io.memtrace.internal.snapshot.SpaceSnapshot;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import javax.management.JMException;
import javax.management.ObjectName;

/** Takes a snapshot for each attribute that is read. */
final class LedgerBean implements LedgerMXBean {
  private static final int HOLDERS_PER_SPACE = 20;

  static void register() {
    try {
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(new LedgerBean(), new ObjectName("io.memtrace:type=Ledger"));
    } catch (JMException | RuntimeException refused) {
      Notices.once("the MXBean of jmx=on cannot be registered: " + refused);
    }
  }

  @Override
  public List<String> getCoveredSpaces() {
    return LedgerSnapshot.take().covered();
  }

  @Override
  public Map<String, Long> getLiveBytes() {
    return bySpace(SpaceSnapshot::liveBytes);
  }

  @Override
  public Map<String, Long> getAllocatedBytes() {
    return bySpace(SpaceSnapshot::allocatedBytes);
  }

  @Override
  public Map<String, Long> getFailedAllocations() {
    return bySpace(SpaceSnapshot::failedAllocations);
  }

  @Override
  public List<Holder> getHolders() {
    List<Holder> holders = new ArrayList<>();
    for (SpaceSnapshot space : LedgerSnapshot.take().spaces()) {
      space.bySite().stream()
          .limit(HOLDERS_PER_SPACE)
          .forEach(held -> holders.add(holder(space.name(), held)));
    }
    return holders;
  }

  private static Holder holder(String space, Holding held) {
    String site = Objects.requireNonNullElse(held.site(), "");
    return new Holder(
        space, String.join("/", held.path()), site, held.bytes(), held.count(), held.estimated());
  }

  private static Map<String, Long> bySpace(ToLongFunction<SpaceSnapshot> figure) {
    Map<String, Long> figures = new TreeMap<>();
    for (SpaceSnapshot space : LedgerSnapshot.take().spaces()) {
      figures.put(space.name(), figure.applyAsLong(space));
    }
    return figures;
  }
}
