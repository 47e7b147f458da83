package io.memtrace.system.html;

import static io.memtrace.system.html.Browser.DOWN;
import static io.memtrace.system.html.Browser.END;
import static io.memtrace.system.html.Browser.ENTER;
import static io.memtrace.system.html.Browser.ESCAPE;
import static io.memtrace.system.html.Browser.HOME;
import static io.memtrace.system.html.Browser.LEFT;
import static io.memtrace.system.html.Browser.RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Uses the HTML report in a real browser. */
class PageIT extends InBrowser {
  private static final String FAILURE = "/failed_allocations/0/time";
  private static final String PEAK = "/spaces/device:0/peak_time";

  private static Path query;

  @BeforeAll
  static void start() {
    query = record("query", "query", Jvm.settings("stacks"));
  }

  @Test
  void itShowsTheWarningsTheFailureAndWhoHeldThePeak() {
    open(query);

    assertThat(browser.text("#caveats")).startsWith("allocation-failed");
    assertThat(browser.text("#failures h3"))
        .isEqualTo("200 MiB in device:0, asked for by query/scan");
    assertThat(browser.texts("#failures li"))
        .containsExactly("query/join 70.0 MiB 77.8%", "query/sort 20.0 MiB 22.2%");
    assertThat(browser.text("#holders .total")).startsWith("170 MiB at ").endsWith("peak");
    assertThat(holders()).containsExactly("query/spill 100 MiB 58.8%", "query/join 70.0 MiB 41.2%");
    assertThat(browser.text("#rest")).contains("tracked in host", "need not be resident");
  }

  @Test
  void clickingTheTimelineShowsWhoHeldTheMemoryThen() {
    // A window keeps the moments far apart on the screen, however slowly the JVM started.
    Instant from = timeOf(FAILURE).minusMillis(50);
    Instant to = timeOf(PEAK).plusMillis(50);
    double length = Duration.between(from, to).toMillis();
    double failure = 50.5 / length;
    double peak = 1 - 49.5 / length;
    open(query, "--from", from, "--to", to);

    browser.drag(CHART, (failure + peak) / 2, (failure + peak) / 2);
    assertThat(holders()).containsExactly("query/join 70.0 MiB 100.0%");
    assertThat(boxes())
        .containsExactly("all of device:0, 70.0 MiB", "query, 70.0 MiB", "join, 70.0 MiB");

    browser.drag(CHART, peak, peak);
    assertThat(browser.text("#holders .total")).startsWith("170 MiB");

    browser.drag(CHART, failure, failure);
    assertThat(browser.text("#holders .total")).startsWith("90.0 MiB").endsWith("200 MiB failed");
    assertThat(boxes()).contains("sort, 20.0 MiB");

    assertThat(browser.attributes("#whole-time", "hidden")).containsExactly("");
    browser.drag(CHART, failure + (peak - failure) / 4, peak - (peak - failure) / 4);
    assertThat(browser.text("#holders .total"))
        .as("a drag chooses no moment")
        .startsWith("90.0 MiB");
    browser.drag(CHART, 0.02, 0.02);
    assertThat(holders()).as("zoomed in").containsExactly("query/join 70.0 MiB 100.0%");
    browser.click("#whole-time");
    browser.drag(CHART, peak, peak);
    assertThat(browser.text("#holders .total")).startsWith("170 MiB");
  }

  @Test
  void theFlameGraphZoomsSearchesAndSwitchesMetricAndSpace() {
    open(query);

    browser.click("#metric [value=allocated]");
    assertThat(boxes())
        .contains("query, 190 MiB", "spill, 100 MiB", "join, 70.0 MiB", "sort, 20.0 MiB");
    browser.click("#flame [aria-label^=sort]");
    assertThat(boxes())
        .containsExactly("all of device:0, 190 MiB", "query, 190 MiB", "sort, 20.0 MiB");
    browser.click("#unzoom");
    browser.press("#search", "R");
    assertThat(browser.text("#matches"))
        .as("sort lies in query")
        .isEqualTo("Matched 190 MiB, 100.0%");
    browser.press("#search", "t");
    assertThat(browser.text("#matches")).isEqualTo("Matched 20.0 MiB, 10.5%");
    assertThat(browser.attributes("#flame .hit", "aria-label")).containsExactly("sort, 20.0 MiB");
    assertThat(rows()).containsExactly("query", "sort");

    browser.click("#space [value='1']");
    assertThat(boxes())
        .containsExactly("all of host, 3.00 MiB", "query, 3.00 MiB", "read, 3.00 MiB");
    browser.click("#metric [value=copied]");
    assertThat(boxes()).containsExactly("all, 4.00 MiB", "query, 4.00 MiB", "scan, 4.00 MiB");
  }

  @Test
  void labelsWithMarkupStayText() {
    open(query, "--space", "<b>constructor</b>", "--metric", "allocations");

    assertThat(browser.text("#moment-title")).isEqualTo("Who held <b>constructor</b>");
    assertThat(holders()).containsExactly("query/" + Scenes.MARKUP + " 5 B 100.0%");
    assertThat(boxes()).contains(Scenes.MARKUP + ", 1");
    assertThat(rows()).contains(Scenes.MARKUP);
    assertThat(browser.texts("img")).isEmpty();
  }

  @Test
  void theTableSortsAndShowsCopiesByDirection() {
    open(query);

    assertThat(rows()).startsWith("query", "spill", "join", "sort");
    List<String> headings = browser.texts("#tree thead th");
    List<String> top = browser.texts("#tree tbody tr:first-child > *");
    assertThat(top.get(headings.indexOf("Host → device"))).isEqualTo("4.00 MiB in 2");
    assertThat(top.get(headings.indexOf("Device → host"))).isEqualTo("512 B in 1");
    browser.click("#tree thead th:first-child button");
    assertThat(rows())
        .containsExactly("query", Scenes.MARKUP, "join", "read", "scan", "sort", "spill");
    browser.click("#tree thead th:first-child button");
    assertThat(rows()).startsWith("query", "spill", "sort");
  }

  @Test
  void everythingWorksByKeyboard() {
    open(query);

    browser.press(LANE, HOME);
    assertThat(browser.text("#holders")).startsWith("0 B at 0.000000 s");
    browser.press(LANE, RIGHT);
    assertThat(holders()).containsExactly("query/join 70.0 MiB 100.0%");
    browser.press(LANE, "p" + LEFT + LEFT);
    assertThat(browser.text("#holders .total")).startsWith("90.0 MiB");
    browser.press("#flame [tabindex='0']", DOWN + DOWN + RIGHT + ENTER);
    assertThat(boxes()).endsWith("query, 90.0 MiB", "sort, 20.0 MiB");
    browser.press("#flame [tabindex='0']", ESCAPE);
    assertThat(boxes()).hasSize(4);
    browser.press("#tree tr[tabindex='0']", END + LEFT + LEFT);
    assertThat(rows()).containsExactly("query");
    browser.press("#tree tr[tabindex='0']", RIGHT + "/join");
    assertThat(rows()).containsExactly("query", "join");
  }

  @Test
  void itFitsANarrowWindowAndFollowsADarkTheme() {
    browser.open(page(query), 360);
    String brightness = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]";

    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(360);
    prefer("dark");
    Child.await("a dark page", () -> browser.evaluate(brightness).asInt() < 50);
    browser.click("#theme");
    assertThat(browser.evaluate(brightness).asInt()).isGreaterThan(200);
    prefer("light");
  }

  @Test
  void stackFramesContinueThePathsAndCountAsTheirOwn() {
    open(query, "--stacks");

    assertThat(boxes()).contains(Scenes.class.getName() + ".hold, 100 MiB");
    assertThat(holdersWithoutLines())
        .containsExactly(
            "Scenes.hold 100 MiB 58.8% in query/spill", "Scenes.hold 70.0 MiB 41.2% in query/join");
  }

  @Test
  void aWindowStartsWithWhatWasHeldThen() {
    Instant failed = timeOf(FAILURE);
    open(query, "--from", failed.minusMillis(1), "--to", failed.plusMillis(50));

    assertThat(browser.text("#caveats")).contains("chosen time window only");
    assertThat(browser.text("#holders .total")).startsWith("90.0 MiB at 0.000000 s");
    assertThat(holders()).containsExactly("query/join 70.0 MiB 77.8%", "query/sort 20.0 MiB 22.2%");
  }

  @Test
  void eachProcessShowsWhatItsKindOfRecordingHas() {
    Path light = record("light", "query", Jvm.settings("light"));
    open(query, light, record("scopes", "scopes"));

    browser.click("#process [value='1']");
    assertThat(browser.text("#identity")).startsWith("Totals only");
    assertThat(browser.text("#caveats"))
        .contains("A light recording has", "Also with warnings")
        .doesNotContain("totals-only");
    assertThat(browser.text("#holders")).contains("checkpoint", "query/join 70.0 MiB 100.0%");
    assertThat(browser.text("#cards, #tree thead, #metric")).doesNotContainIgnoringCase("peak");

    browser.click("#process [value='2']");
    assertThat(browser.text("#caveats")).contains("No allocation was reported");
    browser.click("#metric [value=heap_allocated]");
    assertThat(boxes()).anyMatch(box -> box.matches("fill, 8\\.\\d\\d MiB"));
    assertThat(browser.text("#tree thead")).contains("Heap").doesNotContain("Allocated");
  }

  @Test
  void aGapIsMarkedAndTheHoldersAfterItAreRight() {
    Path pieces = folder.resolve("pieces");
    Jvm.of(Scenes.class).arguments("interrupted", pieces).run().expect(0);
    open(pieces);

    assertThat(browser.text("#caveats")).startsWith("events-missing");
    browser.press(LANE, END);
    assertThat(holders())
        .containsExactlyInAnyOrder("unseen 1000 B 83.3%", "before 100 B 8.3%", "after 100 B 8.3%");
    assertThat(browser.text("#holders")).doesNotContain("gap");
    assertThat(browser.evaluate("JSON.parse(data.textContent).processes[0].gaps[0].cause").asText())
        .isEqualTo("events-missing");
  }

  @Test
  void thirtyThousandPathsFitInFiveMegabytesAndCanAllBeFound() throws IOException {
    Path page = page(record("wide", "wide"));
    browser.open(page, 1280);

    assertThat(Files.size(page)).isLessThan(5_000_000);
    long total = (long) Scenes.TENANTS * (Scenes.TABLES * 2000 + 199 * 200 / 2);
    assertThat(browser.attributes("#holders .total b", "title").get(0).replace(",", ""))
        .isEqualTo(total + " bytes");
    assertThat(holders()).hasSize(9).last().asString().startsWith("29,992 more");
    assertThat(browser.evaluate("document.querySelectorAll('*').length").asInt()).isLessThan(5000);
    browser.press("#search", "t29800-");
    assertThat(browser.text("#matches")).startsWith("Matched 1.95 KiB");
    assertThat(rows()).hasSize(2).startsWith("tenant 149");
  }

  @Test
  void pathsThatDoNotFitAreFoldedAndTheTotalsStayRight() {
    open(record("deep", "deep", Jvm.settings("stacks")), "--stacks");

    assertThat(browser.text("#caveats")).contains("The smallest paths are folded");
    assertThat(boxes())
        .startsWith("all of host, 8.00 MiB")
        .anyMatch(box -> box.startsWith("large, 6.00 MiB"))
        .anyMatch(box -> box.startsWith("small, 2.00 MiB"));
    assertThat(holdersWithoutLines())
        .contains("Scenes.hold 6.00 MiB 75.0% in large")
        .allMatch(holder -> holder.matches("Scenes.hold .* in (large|small)"));
  }

  private static List<String> holdersWithoutLines() {
    return holders().stream().map(holder -> holder.replaceFirst(":\\d+( growing)?", "")).toList();
  }

  private static void prefer(String scheme) {
    Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    browser.devTools("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
  }

  private static Instant timeOf(String pointer) {
    return Instant.parse(Cli.analyze(query).json().at(pointer).asText());
  }
}
