package io.memtrace.agent.scopes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScopePatternTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme.*Loader::load*, com/acme/CsvLoader, loadAll, true",
    "com.acme.*Loader::load*, com/acme/Loader, load, true",
    "com.acme.*Loader::load*, com/acme/io/CsvLoader, load, true",
    "com.acme.*Loader::load*, com/acme/CsvLoaderTest, load, false",
    "com.acme.*Loader::load*, com/acme/CsvLoader, reload, false",
    "com.acme.*Loader::load*, comXacme/CsvLoader, load, false",
    "com.acme.**::*, com/acme/io/Csv, read, true",
    "Loader::load, com/acme/Loader, load, false",
    "a.Outer.Inner::run, a/Outer$Inner, run, true",
    "a.Outer$Inner::run, a/Outer$Inner, run, true",
    "a.Outer::run, a/Outer$Inner, run, false",
    "a.[B]::(run), a/B, run, false",
  })
  void aStarStandsForAnyCharactersAndAllElseForItself(
      String text, String type, String method, boolean matches) {
    ScopePattern pattern = new ScopePattern(text);

    assertThat(pattern.matchesClass(type) && pattern.matchesMethod(method)).isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Loader", "Loader.load", "::load", "Loader::", "a::b::c"})
  void aPatternNeedsOneClassAndOneMethod(String text) {
    assertThat(ScopePattern.isWellFormed(text)).isFalse();
  }
}
