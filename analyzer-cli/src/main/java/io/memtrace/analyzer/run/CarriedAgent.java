package io.memtrace.analyzer.run;

import io.memtrace.analyzer.DataException;
import java.io.InputStream;

/** The agent's jar, which lies inside memtrace's. */
public final class CarriedAgent {
  /** Under any other name, the JVM would warn about the boot class path. */
  public static final String NAME = "memtrace-agent.jar";

  private CarriedAgent() {}

  public static InputStream open() {
    InputStream carried = CarriedAgent.class.getResourceAsStream(NAME);
    if (carried == null) {
      throw new DataException("this build of memtrace carries no agent; build it with mvn package");
    }
    return carried;
  }
}
