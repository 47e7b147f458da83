package io.memtrace.agent.resident;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import org.jspecify.annotations.Nullable;

/** What the JVM's management classes tell, in a runtime that has them. None of it starts JMX. */
final class JvmFigures {
  private @Nullable MemoryPoolMXBean metaspace;
  private long stackSize = 1 << 20;

  JvmFigures() {
    try {
      for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
        metaspace = pool.getName().equals("Metaspace") ? pool : metaspace;
      }
      HotSpotDiagnosticMXBean flags =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      long kibibytes = Long.parseLong(flags.getVMOption("ThreadStackSize").getValue());
      stackSize = kibibytes == 0 ? stackSize : kibibytes << 10;
    } catch (RuntimeException | LinkageError noManagement) {
      // The defaults stand.
    }
  }

  long metaspace() {
    return metaspace == null ? Breakdown.UNKNOWN : metaspace.getUsage().getCommitted();
  }

  long stackSize() {
    return stackSize;
  }
}
