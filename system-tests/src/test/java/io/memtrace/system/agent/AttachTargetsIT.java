package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Attaching sends SIGQUIT, and a JVM that does not take it as meant prints its threads. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "they need signals and /proc")
@Tag("slow")
class AttachTargetsIT {
  private static final int USER = 54_321;
  private static final int OTHER = 54_322;

  @TempDir Path folder;

  @Test
  void rootAttachesToAnotherUsersJvm() throws IOException {
    try (Child jvm = ready(as(USER, USER, program().command()))) {
      assertThat(Child.run(attach(jvm)).expect(0).out()).contains("3.00 MiB");
      assertUndisturbed(jvm);
    }
  }

  @Test
  void rootLoadsTheAgentIntoAnotherUsersJvmWithItsOwnPidsAndTmp() throws IOException {
    List<String> command = new ArrayList<>(List.of("unshare", "--pid", "--fork", "--mount-proc"));
    assumeTrue(
        Child.run(Namespaces.after("true", List.of("unshare", "-pf", "--mount-proc", "true")))
                .status()
            == 0,
        "this user may not make a PID namespace");
    command.addAll(as(USER, USER, Jvm.withoutLibrary(WaitingProgram.class).command()));
    // That user's copy of the program lies in the /tmp that is about to be hidden.
    try (Child outer = ready(Namespaces.withOwnTmp("256m", folder, command))) {
      long pid = outer.process().children().findFirst().orElseThrow().pid();

      Child.run(Cli.command("attach", pid, "--load", "--duration", "100ms")).expect(0);
      outer.say("more");
      outer.awaitOutput("holds 2");

      assertThat(Child.run(Cli.command("top", pid)).expect(0).out())
          .containsPattern("1001 B .* host +WaitingProgram.more")
          .contains("Tracking began late")
          .doesNotContain("hoard");
      assertThat(outer.finish().expect(0).out().lines()).containsExactly("ready []", "holds 2");
    }
  }

  @Test
  void anotherUserOrGroupIsRefusedWithTheCommandThatWorks() throws IOException {
    try (Child jvm = ready(as(USER, USER, program().command()))) {
      String advice = "sudo -u '#54321' -g '#54321' memtrace attach " + jvm.pid();

      assertThat(Child.run(as(OTHER, USER, attach(jvm))).expect(3).err())
          .contains("belongs to another user", advice);
      assertThat(Child.run(as(USER, OTHER, attach(jvm))).expect(3).err())
          .contains("belongs to another group", advice);
      assertThat(Child.run(as(USER, USER, attach(jvm))).expect(0).out()).contains("3.00 MiB");
      assertUndisturbed(jvm);
    }
  }

  @Test
  void aPrivateTmpIsFoundOutBeforeAnySignalWhereThisJdkCannotReachIt() {
    try (Child jvm = ready(Namespaces.withOwnTmp("256m", program().command()))) {
      Outcome outside = Child.run(attach(jvm));
      if (Runtime.version().feature() < 24) {
        assertThat(outside.expect(3).err())
            .contains("/tmp of its own", "nsenter -t " + jvm.pid() + " -m");
        assertThat(threadsOf(jvm)).doesNotContain("Attach Listener");
      } else {
        assertThat(outside.expect(0).out()).contains("3.00 MiB");
      }

      assertThat(Child.run(Namespaces.inside(jvm, attach(jvm))).expect(0).out())
          .contains("3.00 MiB");
      assertUndisturbed(jvm);
    }
  }

  @Test
  void aJvmWithAReadOnlyTmpIsNotSignalled() {
    List<String> readOnly = Namespaces.after("mount -o remount,ro /tmp", program().command());
    try (Child jvm = ready(Namespaces.withOwnTmp("1m", readOnly))) {
      assertThat(Child.run(attach(jvm)).expect(3).err()).contains("cannot write to its /tmp");
      assertUndisturbed(jvm);
    }
  }

  @Test
  void aJvmThatHasAttachingTurnedOffIsNotSignalled() {
    Jvm closed = program().flags("-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
    try (Child jvm = ready(closed.command())) {
      assertThat(Child.run(attach(jvm)).expect(3).err()).contains("attaching is turned off");
      assertUndisturbed(jvm);
    }
  }

  /** A shell stands in for it, with small libraries under the names of OpenJ9's. */
  @Test
  void openJ9IsNamedAndNotSignalled() throws IOException {
    Path small = Path.of(System.getProperty("java.home"), "lib", "libsyslookup.so");
    String libraries =
        Files.copy(small, folder.resolve("libjvm.so"))
            + ":"
            + Files.copy(small, folder.resolve("libj9vm29.so"));
    List<String> shell = List.of("sh", "-c", "trap 'echo signalled' QUIT; echo 'ready []'; cat");
    try (Child jvm = Child.start(shell, Map.of("LD_PRELOAD", libraries))) {
      jvm.awaitOutput("ready");

      assertThat(Child.run(attach(jvm)).expect(3).err()).contains("OpenJ9");
      assertUndisturbed(jvm);
    }
  }

  private static Jvm program() {
    return Jvm.withoutLibrary(WaitingProgram.class).flags("-javaagent:" + Traced.AGENT);
  }

  private static List<String> attach(Child jvm) {
    return Cli.command("attach", jvm.pid(), "--duration", "100ms");
  }

  private static Child ready(List<String> command) {
    Child child = Child.start(command, Map.of());
    child.awaitOutput("ready");
    return child;
  }

  private static void assertUndisturbed(Child jvm) {
    assertThat(jvm.finish().expect(0).out().lines()).containsExactly("ready []");
  }

  private static String threadsOf(Child jvm) {
    return Child.run(List.of("sh", "-c", "cat /proc/" + jvm.pid() + "/task/*/comm")).out();
  }

  /** The checkout may be closed to that user, so the command gets copies of what it needs. */
  private List<String> as(int user, int group, List<String> command) throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can change its user");
    List<String> java = new ArrayList<>(List.of(Installed.require("setpriv"), "--reuid=" + user));
    java.addAll(Jvm.tool("java", "-version"));
    assumeTrue(Child.run(java).status() == 0, "other users cannot run this JDK");
    String checkout = Jvm.projectFile("").toString();
    Path copy = folder.resolve("checkout");
    if (!Files.exists(copy)) {
      Files.createDirectory(copy);
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
      String script =
          "cp -R --parents agent/target/*.jar analyzer-cli/target/memtrace.jar"
              + " system-tests/target/test-classes/io/memtrace/system/agent \"$0\";"
              + " chmod -R a+rX \"$0\"";
      try (Child copying =
          Child.startIn(Path.of(checkout), List.of("sh", "-ec", script, copy.toString()))) {
        copying.finish().expect(0);
      }
    }
    List<String> changed = new ArrayList<>();
    Stream.of(Installed.require("setpriv"), "--reuid=" + user, "--regid=" + group, "--clear-groups")
        .forEach(changed::add);
    command.forEach(word -> changed.add(word.replace(checkout + "/", copy + "/")));
    return changed;
  }
}
