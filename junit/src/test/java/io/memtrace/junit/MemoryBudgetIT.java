package io.memtrace.junit;

import static io.memtrace.junit.Verdicts.PASSED;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.junit.examples.Budgeted;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MemoryBudgetIT {
  private static final String OVER = "The test went over its budget for ";

  private final Map<String, String> verdicts = Verdicts.of(Budgeted.class, Verdicts.BRIEF);

  @Test
  void aTestMayUseAllOfItsBudget() {
    assertThat(verdicts).containsEntry("atTheLimit", PASSED);
  }

  @Test
  void setUpAndOtherSpacesDoNotCount() {
    assertThat(verdicts).containsEntry("onlySetUp", PASSED).containsEntry("otherEnd", PASSED);
  }

  @Test
  void oneAllocationOrByteTooManyFailsWithTheSite() {
    assertThat(verdicts.get("underTheClassBudget"))
        .startsWith(OVER + "host: allocations is 1, and may be 0.")
        .contains("It allocated 5 bytes of host from Budgeted.underTheClassBudget:");
    assertThat(verdicts.get("freedAgain"))
        .startsWith(OVER + "pool:netty: bytes is 3,000, and may be 2,999.")
        .contains("in 3 allocations");
    assertThat(verdicts.get("onAThread")).startsWith(OVER + "host: allocations is 1,");
  }

  @Test
  void eachOfATestsBudgetsForOneSpaceApplies() {
    assertThat(verdicts.get("twoForOneSpace"))
        .startsWith(OVER + "host: bytes is 5, and may be 4.")
        .doesNotContain("allocations is");
  }

  @Test
  void copiesCountForTheSpacesAtTheirEnds() {
    assertThat(verdicts.get("uploads").lines())
        .containsExactly(
            OVER + "device:0: copies is 2, and may be 1.",
            OVER + "pinned: copiedBytes is 300, and may be 299.");
  }
}
