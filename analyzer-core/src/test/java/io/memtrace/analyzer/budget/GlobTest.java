package io.memtrace.analyzer.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  /** In a path here, labels are joined with ">". */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          run, run, true
          run, run>a, false
          a, run>a, false
          run/*, run>a, true
          run/*, run, false
          run/*, run>a>b, false
          run/**, run>a>b, true
          run/**, run, false
          **, run>a>b, true
          **/b, run>a>b, true
          **/b, b, true
          **/b, ab, false
          run/**/b, run>b, true
          run/**/b, run>ab, false
          r**b, run>a>b, true
          r*b, run>a>b, false
          *, GET /users, true
          GET \\/users, GET /users, true
          GET /users, GET /users, false
          GET \\/users, GET >users, false
          a\\*, a*, true
          a\\*, ab, false
          a\\\\/b, a\\>b, true
          C:\\temp, C:\\temp, true
          a.?[0], a.?[0], true
          a.c, abc, false
          run/, run, false
          """)
  void aGlobMatchesWholePaths(String glob, String path, boolean matches) {
    assertThat(new Glob(glob).matches(List.of(path.split(">", -1)))).isEqualTo(matches);
  }

  @Test
  void manyStarsOnADeepPathGetAnAnswer() {
    assertThat(new Glob("**a".repeat(30) + "b").matches(Collections.nCopies(512, "aaaa")))
        .isFalse();
  }

  @Test
  void aGlobReachesBelowThePathsThatItsStartMatches() {
    assertThat(new Glob("run/user-*").reachesBelow(List.of("run"))).isTrue();
    assertThat(new Glob("**/step").reachesBelow(List.of())).isTrue();
    assertThat(new Glob("run/user-*").reachesBelow(List.of("load"))).isFalse();
    assertThat(new Glob("run/user-1").reachesBelow(List.of("run"))).isTrue();
    assertThat(new Glob("run").reachesBelow(List.of("run"))).isFalse();
  }
}
