package io.memtrace.system.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "they need signals and /proc")
class TopIT {
  /** It runs the command three times, and says after each whether the terminal is as it was. */
  private static final String SCRIPT =
      """
      for run in 1 2 3; do
        before=$(stty -g); "$@"; status=$?
        [ "$before" = "$(stty -g)" ] && echo "run $run: status $status, restored"
        read next
      done\
      """;

  private static final String ODD_SCOPE = "in \\u001b]2;title\\u0007\"\\日本";

  @TempDir Path folder;

  @Test
  void itObeysKeysAndAResizeAndRestoresTheTerminalHoweverItEnds() {
    try (Child jvm = ready();
        Tmux terminal = new Tmux(folder, 140, 20, SCRIPT, Cli.command("top", jvm.pid()))) {
      assertThat(
              terminal.await(
                  "Holder\n.*9.00 MiB.*hoard.*\n.*5.00 MiB.*\n.*1.00 MiB.*grow(?s:.*)q quit"))
          .contains("resident", "Per second", ODD_SCOPE);
      assertThat(terminal.state("pane_title")).isNotEqualTo("title");

      jvm.say("");
      terminal.press("s");
      terminal.await("Holder\n +2.00 MiB +\\+1.00 MiB .*grow(?s:.*)by growth");
      terminal.press("Down");
      terminal.press("Enter");
      terminal.await("holds 9.00 MiB of host(?s:.*)allocateDirect.*\n.*hoard.*\n.*main");
      terminal.press("Escape");
      terminal.await("Holder");
      terminal.press("Tab");
      terminal.await("Holder\n.*5.00 MiB.* cache .*\n\n");
      terminal.press("p");
      terminal.await("Paused");
      terminal.resize(70, 10);
      assertThat(terminal.await("Growth +Space(?s:.*)q quit.*\n\\z").lines()).hasSize(10);
      terminal.press("C-c");
      assertRestored(terminal, 1);

      terminal.await("q quit");
      ProcessHandle shell =
          ProcessHandle.of(Long.parseLong(terminal.state("pane_pid"))).orElseThrow();
      shell.children().forEach(ProcessHandle::destroy);
      assertRestored(terminal, 2);

      terminal.resize(140, 30);
      terminal.await("Per second(?s:.*)q quit");
      assertThat(jvm.finish().expect(0)).isEqualTo(new Outcome(0, "ready\n", ""));
      terminal.await("has ended(?s:.*)9.00 MiB(?s:.*)run 3: status 0, restored");
    }
  }

  @Test
  void inAPipeItPrintsOneTableAndStartsNeitherJfrNorJmx() {
    try (Child jvm = ready()) {
      Outcome top = Child.run(Cli.command("top", jvm.pid())).expect(0);

      assertThat(top.err()).isEmpty();
      assertThat(top.out())
          .containsPattern("9.00 MiB +0 +0 +1 +host +GrowingProgram.hoard:\\d+, in ")
          .contains(ODD_SCOPE)
          .doesNotContain("\u001b", "late");
      String process = "/proc/" + jvm.pid();
      assertThat(Child.run(List.of("sh", "-c", "cat " + process + "/task/*/comm")).out())
          .contains("Attach Listener")
          .doesNotContain("JFR", "RMI");
    }
  }

  private static void assertRestored(Tmux terminal, int run) {
    terminal.await("run " + run + ": status 0, restored");
    assertThat(terminal.state("alternate_on") + terminal.state("cursor_flag")).isEqualTo("01");
    terminal.press("Enter");
  }

  private static Child ready() {
    Child jvm =
        Jvm.of(GrowingProgram.class).flags("-javaagent:" + Traced.AGENT + "=native=off").start();
    jvm.awaitOutput("ready");
    return jvm;
  }
}
