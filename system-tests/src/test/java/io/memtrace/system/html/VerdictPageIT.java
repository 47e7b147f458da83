package io.memtrace.system.html;

import static io.memtrace.system.html.Browser.END;
import static io.memtrace.system.html.Browser.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.natives.ProfiledProgram;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The page of an unchanged program says what grew and whose it is. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux has the kernel's map")
class VerdictPageIT extends InBrowser {
  private static final String LEAKER = "LeakyProgram\\.forget:\\d+";
  private static final String CACHE = "LeakyProgram\\.fillCache:\\d+";

  private static Path recording;
  private static Path page;

  @BeforeAll
  static void record() {
    recording = folder.resolve("leaky.jfr");
    Jvm.withoutLibrary(LeakyProgram.class)
        .classPath(Traced.jars("netty-"))
        .flags("-XX:MaxDirectMemorySize=200m", "-Dio.netty.noUnsafe=true")
        .flags("-javaagent:" + Traced.AGENT + "=sites=all,recording=" + recording)
        .arguments(folder)
        .run()
        .expect(0);
    page = page(recording, "--space", "host", "--stacks");
  }

  @Test
  void itOpensWithTheLeakAheadOfALargerCache() {
    browser.open(page, 1280);

    assertThat(browser.text("main")).startsWith(browser.text(".headline"));
    assertThat(browser.text(".headline")).containsIgnoringCase("leak");
    String first = browser.texts(".findings li").get(0);
    assertThat(first).startsWith("+20.0 MiB").containsPattern(LEAKER).contains("growing");
    assertThat(browser.texts(".findings li:first-child .advice")).isNotEmpty();
    assertThat(browser.texts(".findings li:has(.growing)")).noneMatch(t -> t.contains("fillCache"));
  }

  @Test
  void aLeakThatIsStillSmallComesBeforeTwoLargerCaches() {
    open(record("drip", "drip"));

    assertThat(browser.texts(".findings li").get(0))
        .startsWith("+800 KiB")
        .contains("retry", "leak");
    assertThat(holders())
        .map(holder -> holder.replaceAll(" \\d.*", ""))
        .containsExactly("retry growing", "cache", "pool");
    assertThat(rows()).containsExactly("retry growing", "cache", "pool");
    assertThat(boxes()).contains("retry, 800 KiB, growing");
  }

  @Test
  void theHoldersLeadWithTheProgramsLinesAndOnlyTheLeakIsMarked() {
    browser.open(page, 1280);
    browser.click(".findings .link");

    assertThat(holders().get(0)).matches(LEAKER + " growing 20.0 MiB .*ByteBuffer.allocateDirect");
    assertThat(holders().get(1)).matches(CACHE + " 48.0 MiB .*the stack was cut.*");
    assertThat(browser.text(".card:has(.growing) .name")).isEqualTo("host growing");
    assertThat(rows().get(0)).isEqualTo("(unscoped) growing");
    browser.click("#metric [value=live]");
    browser.press("#search", holders().get(0).replaceAll(" .*", ""));
    assertThat(browser.text("#tree tr:has(.growing)")).contains("forget");
    assertThat(browser.attributes("#flame .grows.hit", "aria-label"))
        .singleElement()
        .asString()
        .endsWith("LeakyProgram.forget, 20.0 MiB, growing");
  }

  @Test
  void betweenCheckpointsNoSiteIsGuessedAndTheNearestCheckpointIsOneClickAway() {
    Path noStacks = page(recording, "--space", "host");
    browser.open(noStacks, 1280);
    String between =
        "JSON.parse(data.textContent).processes[0].spaces.find(s => s.name === 'host').states.toReversed().findIndex(s => !s.atCheckpoint)";

    browser.press(
        LANE + "[aria-label*=host]", END + LEFT.repeat(browser.evaluate(between).asInt()));
    assertThat(holders()).singleElement().asString().startsWith("(unscoped)");
    browser.click("#holders .link");
    assertThat(holders()).anyMatch(holder -> holder.matches(CACHE + " 48.0 MiB .*"));
  }

  @Test
  void aFailedAllocationsHoldersAreSitesToo() {
    browser.open(page, 1280);

    List<String> holders = browser.texts("#failures li");
    assertThat(holders.get(0)).matches(CACHE + " 48.0 MiB .*");
    assertThat(holders.get(1)).matches(LEAKER + " 20.0 MiB .*");
  }

  @Test
  void residentSizeIsStackedByKindAndTheProcessHasItsFileAndHost() {
    browser.open(page, 390);

    assertThat(browser.text("#kinds")).contains("Java heap", "Thread stacks", "Metaspace");
    browser.point("#bands " + CHART, 0.005);
    assertThat(browser.texts("#kinds .hint"))
        .as("the change at the first reading")
        .containsOnly("");
    JsonNode process = Cli.analyze(recording).json();
    assertThat(browser.text("#identity")).contains("leaky.jfr on " + process.get("host").asText());
    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(390);
  }

  @Test
  void aPooledBufferSaysWhereItWasLastSeenAndAMappingWhichFileItIs() {
    browser.open(page, 1280);

    choose("pool:netty");
    assertThat(holders().get(0))
        .matches("LeakyProgram.main:\\d+ 2.00 MiB .*last seen at LeakyProgram.keep:\\d+.*");
    choose("mapped:file");
    assertThat(browser.text("#parts"))
        .contains(LeakyProgram.FILE + " 3.00 MiB", "3.00 MiB resident");
  }

  @Test
  void sampledFiguresHaveATilde() {
    Jvm.withoutLibrary(ProfiledProgram.class)
        .classPath(Traced.jars("async-profiler"))
        .flags("-Djava.io.tmpdir=" + folder)
        .arguments(folder, "sampled", "nativemem=100003")
        .run()
        .expect(0);
    open(folder.resolve("sampled.jfr"), "--stacks");

    assertThat(holders().get(0)).matches("ProfiledProgram.forget:\\d+ (growing )?~.*libz.*");
    assertThat(boxes()).allMatch(box -> box.contains(", ~"));
    assertThat(browser.texts(".card b")).allMatch(figure -> figure.startsWith("~"));
    assertThat(browser.text("#table-note")).contains("An estimate");
  }

  private static void choose(String space) {
    browser.click("#space [value='" + browser.texts("#space option").indexOf(space) + "']");
  }
}
