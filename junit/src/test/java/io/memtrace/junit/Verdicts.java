package io.memtrace.junit;

import java.util.Map;
import java.util.TreeMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs a class of examples with JUnit's test kit. */
final class Verdicts {
  static final String PASSED = "passed";

  /** Memory that will be freed gets all the time that it needs. */
  static final Map<String, String> PATIENT = Map.of(Demands.WAIT, "30000");

  /** For examples whose memory is freed in time or never. */
  static final Map<String, String> BRIEF = Map.of(Demands.WAIT, "0");

  private Verdicts() {}

  /** Prints the verdicts on a class, for a test that needs a JVM of its own. */
  public static void main(String[] arguments) throws ClassNotFoundException {
    of(Class.forName(arguments[0]), BRIEF)
        .forEach((name, verdict) -> System.out.println(name + " " + verdict));
  }

  /** For each test's display name, its failure's message or {@link #PASSED}. */
  static Map<String, String> of(Class<?> examples, Map<String, String> parameters) {
    Map<String, String> verdicts = new TreeMap<>();
    EngineTestKit.engine("junit-jupiter")
        .selectors(DiscoverySelectors.selectClass(examples))
        .configurationParameter(
            Demands.IGNORE, seesNativeMemory() ? "none" : "native:malloc,native:mmap")
        .configurationParameters(parameters)
        .execute()
        .allEvents()
        .finished()
        .stream()
        .forEach(
            event -> {
              var failure = event.getRequiredPayload(TestExecutionResult.class).getThrowable();
              if (event.getTestDescriptor().isTest() || failure.isPresent()) {
                verdicts.put(
                    event.getTestDescriptor().getDisplayName().replaceAll("\\(.*", ""),
                    failure.map(Verdicts::message).orElse(PASSED));
              }
            });
    return verdicts;
  }

  /** In CI the build must have made the agent's native library. */
  static boolean seesNativeMemory() {
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    String library = "/io/memtrace/agent/natives/libmemtrace-" + processor + ".so";
    return "true".equals(System.getenv("CI")) || Verdicts.class.getResource(library) != null;
  }

  private static String message(Throwable failure) {
    String suppressed = failure.getSuppressed().length > 0 ? " (and more)" : "";
    return (failure instanceof AssertionError ? failure.getMessage() : failure.toString())
        + suppressed;
  }
}
