package io.memtrace.system.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of the page share, and above all one browser, which JUnit closes at the end. */
abstract class InBrowser {
  static final String CHART = ".u-over";
  static final String LANE = ".chart";

  @TempDir static Path folder;
  static Browser browser;
  private static int pages;

  @RegisterExtension
  static final BeforeAllCallback START =
      context ->
          browser =
              context
                  .getRoot()
                  .getStore(ExtensionContext.Namespace.GLOBAL)
                  .getOrComputeIfAbsent(Browser.class, key -> Browser.start(), Browser.class);

  @AfterEach
  void theConsoleIsEmptyAndOnlyThePageWasLoaded() {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests())
        .filteredOn(address -> !address.startsWith("data:") && !address.startsWith("chrome"))
        .isNotEmpty()
        .allMatch(address -> address.matches("file:.*/page-\\d+\\.html"));
  }

  static Path record(String name, String scene, String... options) {
    Path file = folder.resolve(name + ".jfr");
    Jvm.of(Scenes.class).arguments(scene).recording(file, options).run().expect(0);
    return file;
  }

  static Path page(Object... arguments) {
    Path page = folder.resolve("page-" + pages++ + ".html");
    Cli.run(Stream.concat(Stream.of("analyze", "-o", page), Stream.of(arguments)).toArray())
        .expect(0);
    return page;
  }

  static void open(Object... arguments) {
    browser.open(page(arguments), 1280);
  }

  static List<String> holders() {
    return browser.texts("#holders li");
  }

  static List<String> boxes() {
    return browser.attributes("#flame button", "aria-label");
  }

  static List<String> rows() {
    return browser.texts("#tree tbody th");
  }
}
