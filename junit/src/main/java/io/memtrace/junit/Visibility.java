package io.memtrace.junit;

import io.memtrace.agent.testing.TestSupport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fails a test whose memory the agent cannot see, so that none passes unchecked. */
final class Visibility {
  private static final List<String> AGENT_SPACES =
      List.of("host", "native:malloc", "native:mmap", "mapped:file", "pool:netty", "pool:arrow");

  private Visibility() {}

  static AssertionError cannotSee(String why) {
    return new AssertionError("memtrace cannot see this test's memory: " + why + ".");
  }

  static void requireAgent(Class<?> test) {
    if (!TestSupport.install()) {
      throw cannotSee(AgentLoader.NOT_STARTED);
    }
    if (!TestSupport.takesSites()) {
      throw cannotSee("with the agent's sites=off, a test's memory looks like one-time set-up");
    }
    Class<?> library = libraryOf(test);
    if (library != null && !TestSupport.sharesLedger(library)) {
      throw cannotSee(
          "the library memtrace-events keeps a ledger of its own. Use the same version of it and of"
              + " memtrace-junit. If it was loaded before the agent, start the tests with -javaagent");
    }
  }

  /** A space can lose calls at any time, so this is asked after the test. */
  static void requireAllSpacesBut(List<String> ignored) {
    for (String space : AGENT_SPACES) {
      String why = ignored.contains(space) ? null : TestSupport.whyUnseen(space);
      if (why != null) {
        throw cannotSee(
            "%s is missing, as %s. To check the rest, add that space to JUnit's parameter %s"
                .formatted(space, why, Demands.IGNORE));
      }
    }
  }

  static void requireSpace(String space, Class<?> test) {
    String why = TestSupport.whyUnseen(space);
    if (why != null && AGENT_SPACES.contains(space)) {
      throw cannotSee(space + " is missing, as " + why);
    }
    boolean isCuda = space.matches("device:\\d+|pinned|managed");
    if (why != null && !isCuda && libraryOf(test) == null) {
      throw cannotSee(
          "nothing reports a space named '" + space + "'. The agent has " + AGENT_SPACES);
    }
  }

  private static @Nullable Class<?> libraryOf(Class<?> test) {
    return AgentLoader.find("io.memtrace.Memtrace", test.getClassLoader());
  }
}
