package io.memtrace.system.html;

import static io.memtrace.system.html.Browser.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page says no more than it knows, and stays true however it is handled. */
class HandlingIT extends InBrowser {
  private static final int PHONE = 390;
  private static final String TOTAL = "#holders .total";

  private static Path full;
  private static Path light;

  @BeforeAll
  static void record() {
    full = record("full", "request", Jvm.settings("stacks"));
    light =
        record(
            "light",
            "request",
            Jvm.settings("light"),
            "+memtrace.Reading#period=everyChunk",
            "+jdk.ResidentSetSize#period=everyChunk");
  }

  @Test
  void afterBackTheListsAndTheSearchNameWhatTheFiguresShow() {
    open(full, light);
    browser.click("#process [value='1']");
    browser.click("#space [value='1']");
    browser.click("#metric [value=allocations]");
    browser.press("#search", "retry");

    browser.leaveAndReturn();

    // A browser may keep the whole page or load it anew.
    boolean kept = chosen("#search").equals("retry");
    assertThat(browser.text("#matches").isEmpty()).isNotEqualTo(kept);
    assertThat(List.of(chosen("#process"), chosen("#space"), chosen("#metric"), boxes().get(0)))
        .isEqualTo(
            kept
                ? List.of("1", "1", "allocations", "all of device:0, 1")
                : List.of("0", "0", "at_peak", "all of host, 40.0 MiB"));
  }

  @Test
  void aPeakOfResidentSizeThatNoReadingCaughtIsShownAsSuch() {
    browser.open(page(light), 1280);

    assertThat(browser.text("#timeline-note"))
        .contains("nothing is known")
        .containsPattern("Resident size peaked at \\d+ MiB between the readings at");
    assertThat(browser.text("#rest thead")).containsPattern("Highest (and last|reading),");
  }

  @Test
  void nothingIsDrawnAsKnownBetweenCheckpointsOrBetweenReadings() {
    open(light);
    String inked =
        """
        (canvas => {
          const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height - 30);
          const columns = new Set();
          for (let i = 0; i < data.length; i += 4) {
            const coloured = Math.max(data[i + 1], data[i + 2]) - data[i] > 80;
            if (coloured && data[i + 3] > 200) columns.add((i / 4) % canvas.width);
          }
          return columns.size / canvas.width;
        })""";

    assertThat(browser.evaluate(inked + "(document.querySelector('#lanes canvas'))").asDouble())
        .as("the part of the chart's width that has a solid line or a dot")
        .isStrictlyBetween(0.0, 0.2);
    for (String lane : List.of("#lanes > :first-child ", "#lanes > :last-child ")) {
      browser.point(lane + CHART, 0.7);
      assertThat(browser.text(lane + ".readout")).contains(": not read");
    }
  }

  @Test
  void peakGoesToThePeakItselfKeepsTheMetricAndBringsTheChartAlong() {
    open(full);
    String peak = browser.text(TOTAL);
    browser.click("#metric [value=allocations]");
    browser.press(LANE, HOME + "+".repeat(12));
    browser.drag(CHART, 0.5, 0.5);
    assertThat(browser.text(TOTAL)).startsWith("0 B");

    browser.click("#to-peak");

    assertThat(browser.text(TOTAL)).isEqualTo(peak).startsWith("40.0 MiB").endsWith("peak");
    assertThat(chosen("#metric")).isEqualTo("allocations");
    browser.drag(CHART, 0.9, 0.9);
    assertThat(browser.text(TOTAL)).as("the chart is at the peak").startsWith("40.0 MiB");
  }

  @Test
  void aDoubleClickOnlyResetsTheZoomAndARightClickDoesNothing() {
    open(full);
    String peak = browser.text(TOTAL);
    browser.click("#zoom-in");

    browser.click(CHART, 0.01, "left", 2);
    assertThat(isZoomed()).isFalse();
    assertThat(browser.text(TOTAL)).isEqualTo(peak);
    assertThat(chosen("#metric")).isEqualTo("at_peak");

    browser.click(CHART, 0.99, "right", 1);
    assertThat(browser.text(TOTAL)).isEqualTo(peak);
    browser.click(CHART, 0.99, "left", 1);
    assertThat(browser.text(TOTAL)).isNotEqualTo(peak);
  }

  @Test
  void searchFindsAPathAsThePagePrintsItAndIgnoresSpacesAroundIt() {
    open(full);
    assertThat(holders()).first().asString().startsWith("request/retry ");

    browser.press("#search", " request/");
    assertThat(browser.text("#matches")).isEqualTo("Matched 40.0 MiB, 100.0%");
    browser.press("#search", "retry ");
    assertThat(browser.text("#matches")).isEqualTo("Matched 30.0 MiB, 75.0%");
    assertThat(rows()).containsExactly("request", "retry");
  }

  @Test
  void onAPhoneAFingerZoomsFramesKeepTheirMethodsAndFiguresTheirUnits() {
    browser.open(page(full, "--stacks"), PHONE);
    String peak = browser.text(TOTAL);

    browser.swipe(CHART, 0.2, 0.6);
    assertThat(isZoomed()).isTrue();
    assertThat(browser.text(TOTAL)).isEqualTo(peak);
    browser.click("#whole-time");
    browser.click("#zoom-in");
    assertThat(isZoomed()).isTrue();

    browser.press("#search", "Scenes.hold");
    String endIsSeen =
        """
        [...document.querySelectorAll(arguments[0])].filter(e => e.innerText.endsWith('.hold')).map(e => {
          const text = e.querySelector('bdi').firstChild, end = new Range();
          end.setStart(text, text.length - 'hold'.length);
          end.setEnd(text, text.length);
          const [word, box] = [end, e].map(each => each.getBoundingClientRect());
          return word.left >= box.left && word.right <= Math.min(box.right + 1, innerWidth);
        })""";
    for (String frames : List.of("#flame .tail", "#tree .tail")) {
      assertThat(browser.evaluate(endIsSeen, frames)).isNotEmpty().allMatch(e -> e.asBoolean());
    }
    assertThat(browser.evaluate("document.body.innerText").asText())
        .containsPattern("\\d\u00a0MiB")
        .doesNotContainPattern("\\d ([KMG]iB|B|m?s)\\b");
    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(PHONE);
  }

  @Test
  void aFileThatWasCutShortSaysSoWhereverItWasCut() throws IOException {
    Path page = page(full);
    String whole = Files.readString(page);
    browser.open(page, 1280);
    assertThat(browser.text("body")).doesNotContain("cut short");

    for (String within : List.of("--panel:", "id=\"flame\"", "\"processes\"", "class View")) {
      Files.writeString(page, whole.substring(0, whole.indexOf(within)));
      browser.load(page, 1280);
      assertThat(browser.text("body")).as(within).contains("file was cut short");
    }
  }

  private static String chosen(String field) {
    return browser.evaluate("document.querySelector(arguments[0]).value", field).asText();
  }

  private static boolean isZoomed() {
    return !browser.evaluate("document.getElementById('whole-time').hidden").asBoolean();
  }
}
