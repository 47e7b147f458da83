package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the walkthrough in docs/leaks.md, as a reader types them. */
class WalkthroughIT {
  private static final Pattern SESSION = Pattern.compile("(?s)```console\n(.*?)```");

  /** What differs from run to run: ids, times, rates, and peaks that depend on the scheduler. */
  private static final Pattern VARIES =
      Pattern.compile(
          "^Serv.*|^From .*|^  \\(.* folded\\)|.*process 0 \\(pid.*|^Paths:.*|^  host peak.*|^request/receive \\(.*|^  java\\..*"
              + "| +[0-9.]+ (m?s|min)( +\\+[0-9.]+ \\w+/s)?$");

  @Test
  void theLeakIsFoundFixedProvedAndGuardedAsTheDocsShow(@TempDir Path folder) throws IOException {
    StringBuilder script = new StringBuilder();
    List<String> shown = new ArrayList<>();
    for (MatchResult session :
        SESSION.matcher(Files.readString(Jvm.projectFile("docs/leaks.md"))).results().toList()) {
      for (String line : session.group(1).replace("\\\n", "").lines().toList()) {
        if (line.startsWith("$ ")) {
          script.append(line.substring(2)).append('\n');
        } else if (!line.equals("...")) {
          shown.add(line);
        }
      }
    }
    for (String part : List.of("events", "samples", "settings", "analyzer-cli")) {
      Files.createSymbolicLink(folder.resolve(part), Jvm.projectFile(part));
    }
    String setUp =
        """
        cd "$1" && PATH="$2/bin:$PATH"
        memtrace() { java -jar analyzer-cli/target/memtrace.jar "$@"; }
        """;
    Outcome outcome =
        Child.run(
            List.of(
                Installed.require("bash"),
                "-c",
                setUp + script,
                "-",
                folder.toString(),
                System.getProperty("java.home")));

    assertThat(outcome.expect(0).err()).isEmpty();
    assertThat(steady(shown.stream())).hasSizeGreaterThan(15);
    assertThat(steady(outcome.out().lines())).containsSubsequence(steady(shown.stream()));
  }

  private static List<String> steady(Stream<String> lines) {
    return lines
        .map(line -> line.replaceAll("(?<=[\\w>]):[0-9]+\\b", ":LINE"))
        .map(line -> VARIES.matcher(line).replaceAll("").strip().replaceAll(" +", " "))
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
