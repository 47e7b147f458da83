package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The agent's recording starts JFR before {@code main}, which may yet set what the JDK reads. */
@Tag("slow")
class EarlyPropertiesIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"-Dother=unused, null", "-Duser.timezone=Europe/Oslo, Europe/Oslo"})
  void aTimeZoneSetInMainTakesEffect(String flag, String given) throws IOException {
    Outcome recorded = recorded(setting("user.timezone=Asia/Kathmandu").flags(flag));

    assertThat(recorded.out()).contains("given " + given, "zone Asia/Kathmandu");
    assertThat(recorded.err()).doesNotContain("memtrace:");
  }

  @Test
  void aTimeZoneThatAnEarlierAgentChoseStays() throws IOException {
    String earlier = Jvm.agentOf(SettingProgram.class, folder);

    assertThat(recorded(setting().flags(earlier + "=Pacific/Chatham")).out())
        .contains("zone Pacific/Chatham");
  }

  @ParameterizedTest
  @CsvSource({
    "-Dother=unused, jdk.nio.maxCachedBufferSize=1024, false",
    "-Dother=unused, jdk.nio.maxCachedBufferSize=-1, true",
    "-Dother=unused, jdk.nio.maxCachedBufferSize=much, true",
    "-Djdk.nio.maxCachedBufferSize=1024, other=unused, false"
  })
  void theLimitOnCachedBuffersIsTheOneThatTheProgramWouldHaveHad(
      String flag, String setInMain, boolean cached) throws IOException {
    assertThat(recorded(setting(setInMain).flags(flag)).out()).contains("cached " + cached);
  }

  @Test
  void aPropertyThatCameTooLateIsNamedWithTheFlagThatWouldWork() throws IOException {
    Jvm jvm =
        setting("java.net.preferIPv4Stack=true", "java.util.Arrays.useLegacyMergeSort=true")
            .flags("-Djava.util.Arrays.useLegacyMergeSort=true");

    assertThat(recorded(jvm).err())
        .containsOnlyOnce("-Djava.net.preferIPv4Stack=true")
        .doesNotContain("MergeSort");
  }

  @Test
  void lateSecurityPropertiesAreNamedOnTheJdksThatIgnoreThem() throws IOException {
    Path file = Files.writeString(folder.resolve("more.security"), "chosen=yes");
    Outcome outcome = recorded(setting("java.security.properties=" + file));

    assertThat(outcome.err().contains("-Djava.security.properties=" + file))
        .isNotEqualTo(outcome.out().contains("security yes"));
  }

  private Jvm setting(Object... properties) throws IOException {
    return Jvm.of(SettingProgram.class)
        .arguments(Files.createTempFile(folder, null, null))
        .arguments(properties);
  }

  private Outcome recorded(Jvm jvm) {
    return Traced.run(jvm, folder).outcome();
  }
}
