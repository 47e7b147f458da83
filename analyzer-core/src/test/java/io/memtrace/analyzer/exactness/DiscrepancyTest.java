package io.memtrace.analyzer.exactness;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.model.TimeRange;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscrepancyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HOLE        |                                | DROPPED
          HOLE        | EARLIER_LOSS                   | DROPPED
          HOLE        | IN_FLIGHT                      |
          HOLE        | IN_FLIGHT UNRECORDED NEAR_KILL |
          HOLE        | LIGHT                          |
          HOLE        | LIGHT NEAR_KILL                | UNFLUSHED
          HOLE        | LIGHT UNRECORDED               | NO_CHUNK
          HOLE        | NEAR_KILL                      | UNFLUSHED
          HOLE        | UNRECORDED BAD_FILE            | NO_CHUNK
          HOLE        | BAD_FILE                       | DAMAGED
          HOLE        | BAD_FILE REPORTS_LOST          | DAMAGED
          HOLE        | REPORTS_LOST                   | UNWRITTEN
          WRONG_COUNT |                                | TURNED_OFF
          WRONG_COUNT | LIGHT                          |
          WRONG_COUNT | EARLIER_LOSS                   |
          WRONG_COUNT | LIGHT EARLIER_LOSS UNRECORDED  | NO_CHUNK
          WRONG_COUNT | REPORTS_LOST                   | UNWRITTEN
          WRONG_SIZE  |                                | DAMAGED
          WRONG_SIZE  | EARLIER_LOSS                   |
          WRONG_SIZE  | REPORTS_LOST                   | UNWRITTEN
          NO_CLOSING  |                                | UNCLOSED
          NO_CLOSING  | REPORTS_LOST                   | UNCLOSED
          NO_CLOSING  | EARLIER_LOSS                   |
          NO_CLOSING  | BAD_FILE                       | DAMAGED
          """)
  void theCircumstancesDecideWhetherASymptomIsALossAndOfWhatCause(
      Discrepancy.Symptom symptom, String circumstances, Discrepancy.Cause cause) {
    Discrepancy found = Discrepancy.of(symptom, 1, new TimeRange(0, 1));
    for (String name : circumstances == null ? new String[0] : circumstances.split(" ", -1)) {
      found = found.with(Discrepancy.Circumstance.valueOf(name), true);
    }

    assertThat(found.cause()).isEqualTo(Optional.ofNullable(cause));
  }
}
