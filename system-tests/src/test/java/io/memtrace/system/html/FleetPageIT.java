package io.memtrace.system.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.fleet.Replicas;
import io.memtrace.system.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs the resident size, and markup in a name")
class FleetPageIT extends InBrowser {
  private static final String MARKUP = "<img src=x onerror=alert(1)>{{data}}.jfr";
  private static final String SOURCES = "#replicas tbody td:first-child";

  @Test
  void thePageShowsTheSpreadTheHoldersAndEachVerdictWithNamesAsText() throws IOException {
    Path replicas = Files.createDirectory(folder.resolve("replicas"));
    Files.copy(Replicas.folder().resolve("a.jfr"), replicas.resolve("pod-10.jfr"));
    Files.copy(Replicas.folder().resolve("b.jfr"), replicas.resolve("pod-9.jfr"));
    Files.copy(Replicas.folder().resolve("odd.jfr"), replicas.resolve(MARKUP));
    for (int i = 0; i < 12; i++) {
      Files.createFile(replicas.resolve("empty-" + i + ".jfr"));
    }
    Path page = folder.resolve("page-1000.html");
    Cli.run("fleet", replicas, "-o", page).expect(0);
    browser.open(page, 1280);

    assertThat(browser.text("#alarms")).contains(MARKUP + " has 100 MiB", "ReplicaProgram.export:");
    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.texts(".plot i")).hasSize(3);
    assertThat(browser.texts("#fleet-holders tbody tr"))
        .anyMatch(
            row ->
                row.contains("ReplicaProgram.fillCache:") && row.contains(" 3 24.0 MiB 8.00 MiB "));
    assertThat(browser.texts("#replicas tbody tr").get(0)).contains(MARKUP, "outlier");

    browser.press("#search", "pod-");
    browser.click("#replicas th:first-child button");
    assertThat(browser.texts(SOURCES))
        .containsExactly(replicas + "/pod-9.jfr", replicas + "/pod-10.jfr");
    browser.click(".plot .outlier");
    assertThat(browser.text(SOURCES)).isEqualTo(replicas + "/" + MARKUP);

    assertThat(browser.texts("#skipped tbody tr")).hasSize(10);
    browser.click("#skipped .more");
    assertThat(browser.texts("#skipped tbody tr")).hasSize(12);
  }
}
