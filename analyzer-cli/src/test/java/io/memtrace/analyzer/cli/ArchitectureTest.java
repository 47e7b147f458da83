package io.memtrace.analyzer.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules that module declarations cannot state. */
class ArchitectureTest {
  private static final String ROOT = "io.memtrace.analyzer";

  /** Data flows down this list, and a package may use only itself and those before it. */
  private static final List<String> ORDER =
      List.of(
          """
          model words result scratch input jfr event profiler recording
          listener exactness footprint replay blocks timeline leaks why explain diff budget query fleet
          report.options report.page report.text report.json report.flame report.html
          report.csv report.pprof report.perfetto report
          process run attach top cli.console cli.options cli"""
              .split("\\s+"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(Stream.of(ROOT), Stream.of(named(ORDER))).toList());
    for (int i = 0; i < ORDER.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAnyPackage(ROOT, ROOT + "." + ORDER.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(named(ORDER.subList(i + 1, ORDER.size())))
          .check(CLASSES);
    }
  }

  @Test
  void theAnalysisKnowsNothingOfJfr() {
    List<String> analysis = ORDER.subList(ORDER.indexOf("listener"), ORDER.indexOf("query") + 1);

    noClasses()
        .that()
        .resideInAnyPackage(named(analysis))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(named(List.of("jfr", "profiler", "recording")))
        .check(CLASSES);
  }

  @Test
  void onlyAQueryStartsAReplay() {
    noClasses()
        .that()
        .resideOutsideOfPackages(named(List.of("replay", "query")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + ".replay")
        .check(CLASSES);
  }

  @Test
  void resultsHaveOnlyFinalFields() {
    classes()
        .that()
        .resideInAnyPackage(named(List.of("model", "result", "why", "diff", "fleet")))
        .should()
        .haveOnlyFinalFields()
        .check(CLASSES);
  }

  private static String[] named(List<String> packages) {
    return packages.stream().map(name -> ROOT + "." + name).toArray(String[]::new);
  }
}
