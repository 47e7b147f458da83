package io.memtrace.analyzer.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DocumentTest {
  private static final Pattern TOP_LEVEL =
      Pattern.compile("(?m)^(?:async function|function|class|const|let) (\\w+)");

  /** The modules are joined into one scope, where a second function would replace the first. */
  @Test
  void theScriptsModulesShareNoTopLevelName() throws IOException {
    ByteArrayOutputStream page = new ByteArrayOutputStream();

    Document.write("{}", page);

    assertThat(
            TOP_LEVEL
                .matcher(page.toString(StandardCharsets.UTF_8))
                .results()
                .map(found -> found.group(1)))
        .hasSizeGreaterThan(50)
        .doesNotHaveDuplicates();
  }

  @Test
  void eachPageHasItsOwnBodyAndNamesItsOwnCommand() throws IOException {
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    ByteArrayOutputStream fleet = new ByteArrayOutputStream();

    Document.write("{}", report);
    Document.writeFleet("{}", fleet);

    assertThat(report.toString(StandardCharsets.UTF_8))
        .contains("<title>memtrace report</title>", "run memtrace analyze", "id=\"flame\"");
    assertThat(fleet.toString(StandardCharsets.UTF_8))
        .contains("<title>memtrace fleet</title>", "run memtrace fleet", "id=\"replicas\"");
  }
}
