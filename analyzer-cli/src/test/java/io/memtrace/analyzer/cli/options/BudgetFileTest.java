package io.memtrace.analyzer.cli.options;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"budget": []} | unknown key "budget"
          {"budgets": [{"max": {"live": 0}}, {"paht": "run", "max": {"live": 0}}]} | budget 2: unknown key "paht"
          {"budgets": [{"max": {"leaked": 0}}]} | no figure 'leaked'
          {"budgets": [{"max": {"peak": null}}]} | limit of peak
          {"budgets": [{"max": {"peak": 1, "peak": 2}}]} | peak
          {"budgets": [{"path": null, "max": {"peak": 1}}]} | "path" is null
          {"budgets": [{"path": "run", "max": {}}]} | no limit
          {"budgets": [{"path": "run", "max": 4}]} | no limit
          {"budgets": []} | no budget
          // nothing | no budget
          {"budgets": [{"max": {"peak": 2GiB}}]} | line 1
          {"budgets": [{"max": {"peak": "1g"}}]} {} | follows the end
          """)
  void aBudgetFileThatIsNotUnderstoodIsRefused(String json, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("budgets.json"), json);
    assertThatThrownBy(() -> BudgetFile.read(file))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(file.toString(), message);
  }
}
