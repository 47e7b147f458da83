package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "le, leaks",
    "why --du, --duration",
    "check --al, --allow-partial",
    "analyze --format ra, raft-csv",
    "analyze --metric at_p, at_peak",
    "fleet --format h, html",
    "diff --format j, json"
  })
  void bashCompletesCommandsOptionsAndValues(String typed, String offered) throws IOException {
    Path script =
        Files.writeString(folder.resolve("completion"), Cli.run("completion").expect(0).out());
    String pressTab =
        """
        source "$1"; shift
        COMP_WORDS=(memtrace "$@") COMP_CWORD=$# COMP_LINE="memtrace $*"
        _complete_memtrace
        echo "${COMPREPLY[@]}"
        """;
    List<String> command =
        new ArrayList<>(List.of(Installed.require("bash"), "-c", pressTab, "-", script.toString()));
    command.addAll(List.of(typed.split(" ", -1)));
    assertThat(Child.run(command).expect(0).out().strip()).isEqualTo(offered);
  }
}
