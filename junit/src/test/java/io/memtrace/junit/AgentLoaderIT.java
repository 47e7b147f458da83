package io.memtrace.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.junit.examples.AfterBusyStart;
import io.memtrace.junit.examples.WithoutLibrary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each test has a JVM of its own, in which no session listener runs. */
class AgentLoaderIT {
  private static final String BLIND = "memtrace cannot see this test's memory: ";
  private static final List<String> CLASS_PATH =
      List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
  private static final String AGENT =
      "-javaagent:"
          + CLASS_PATH.stream()
              .filter(jar -> jar.contains("memtrace-agent"))
              .findAny()
              .orElseThrow();

  @Test
  void theFirstCheckedTestLoadsTheAgentAlthoughNettyIsInUse() throws Exception {
    assertThat(run(WithoutLibrary.class))
        .contains(
            "empty passed",
            "netty The test leaked 7,001 bytes of pool:netty from WithoutLibrary.netty:")
        .contains("misspelt " + BLIND + "nothing reports a space named 'hots'");
  }

  @Test
  void anAgentThatHasBegunToSampleIsUsedAndMissesNoByte() throws Exception {
    assumeTrue(Verdicts.seesNativeMemory(), "it needs the agent's native library");

    assertThat(
            run(
                AfterBusyStart.class,
                AGENT,
                "-XX:+DisableAttachMechanism",
                "-XX:+DisableExplicitGC"))
        .contains("oneByte The test leaked 1 byte of slabs from AfterBusyStart.oneByte:")
        .containsPattern(
            "inflater The test leaked [\\d,]+ bytes of native:malloc from AfterBusyStart.inflater:")
        .contains("System.gc() does nothing")
        .doesNotContain("unknown site");
  }

  @Test
  void whereTheAgentCannotBeLoadedTheTestFailsAndNamesTheFlag() throws Exception {
    assertThat(run(WithoutLibrary.class, "-XX:-EnableDynamicAgentLoading"))
        .contains(
            "empty " + BLIND + "the agent could not be loaded", "Or start the tests with " + AGENT);
  }

  @Test
  void withMemtraceOrASpaceTurnedOffTheTestFailsAndSaysSo() throws Exception {
    assertThat(run(WithoutLibrary.class, "-Dmemtrace.enabled=false"))
        .contains("empty " + BLIND + "-Dmemtrace.enabled=false");
    assertThat(run(WithoutLibrary.class, AGENT + "=pools=off"))
        .contains("empty " + BLIND + "pool:netty is missing, as an option of the agent");
  }

  @Test
  void aLibraryThatWasLoadedBeforeTheAgentFailsTheTest() throws Exception {
    assertThat(run(AfterBusyStart.class))
        .contains("oneByte " + BLIND + "the library memtrace-events keeps a ledger of its own");
  }

  private static String run(Class<?> examples, String... flags)
      throws IOException, InterruptedException {
    String classPath =
        CLASS_PATH.stream()
            .filter(jar -> examples != WithoutLibrary.class || !jar.contains("memtrace-events"))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath));
    command.addAll(List.of(flags));
    command.addAll(List.of(Verdicts.class.getName(), examples.getName()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
