package io.memtrace.system.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DashboardsIT {
  /** With a sample each ten minutes, for ten hours. A step is 10 MiB. */
  private static final String RULE_TEST =
      """
      rule_files: [rules.yml]
      evaluation_interval: 10m
      tests:
        - interval: 10m
          input_series:
            - series: memtrace_live_bytes{instance="a", space="leaking"}
              values: 0+10485760x60
            - series: memtrace_live_bytes{instance="a", space="slow"}
              values: 0+1048576x60
            - series: memtrace_live_bytes{instance="a", space="filled"}
              values: 0x6 0+104857600x5 524288000x48
            - series: memtrace_live_bytes{instance="a", space="swinging"}
              values: %s
          alert_rule_test:
            - eval_time: 3h
              alertname: OffHeapMemoryGrows
            - eval_time: 5h
              alertname: OffHeapMemoryGrows
              exp_alerts: &leaking
                - exp_labels: {instance: a, space: leaking}
                  exp_annotations: {summary: leaking on a has grown for three hours}
            - eval_time: 10h
              alertname: OffHeapMemoryGrows
              exp_alerts: *leaking
      """
          .formatted("0+104857600x11 ".repeat(6).strip());

  private static String scrape;

  @BeforeAll
  static void scrapeUnderTheAgent() {
    Path[] jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(jar -> jar.matches(".*(micrometer|prometheus|HdrHistogram|LatencyUtils).*"))
            .map(Path::of)
            .toArray(Path[]::new);
    scrape =
        Jvm.of(ScrapedProgram.class)
            .classPath(jars)
            .flags("-javaagent:" + Traced.AGENT)
            .run()
            .expect(0)
            .out();
  }

  @Test
  void theMetersHaveTheAgentsLedgerWithItsSites() {
    String holder =
        "memtrace_holder_live_bytes{path=\"say \\\"hi\\\"\\n\",site=\"ScrapedProgram.main:N\",";

    assertThat(scrape.replaceAll("main:\\d+", "main:N").lines())
        .contains(
            "memtrace_live_bytes{space=\"slabs\"} 711.0",
            holder + "space=\"slabs\"} 711.0",
            holder + "space=\"host\"} 40009.0");
  }

  @Test
  void prometheusFindsNoFaultInAScrape(@TempDir Path folder) throws IOException {
    Installed.require("promtool");
    Path file = Files.writeString(folder.resolve("scrape.txt"), scrape);

    Child.run(List.of("sh", "-c", "promtool check metrics <\"$0\"", file.toString())).expect(0);
  }

  @Test
  void theDocumentedAlertFiresForSteadyGrowthAlone(@TempDir Path folder) throws IOException {
    Installed.require("promtool");
    String page = Files.readString(Jvm.projectFile("docs/dashboards.md"));
    int start = page.indexOf("groups:");
    Path rules =
        Files.writeString(
            folder.resolve("rules.yml"), page.substring(start, page.indexOf("```", start)));
    Path test = Files.writeString(folder.resolve("test.yml"), RULE_TEST);

    Child.run(List.of("promtool", "check", "rules", rules.toString())).expect(0);
    Child.run(List.of("promtool", "test", "rules", test.toString())).expect(0);
  }
}
