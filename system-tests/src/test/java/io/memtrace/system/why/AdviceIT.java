package io.memtrace.system.why;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.event.WatchedProcess;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.query.Query;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the advice of {@code memtrace why}, and sees that the finding shrinks. */
class AdviceIT {
  @TempDir Path folder;

  @BeforeEach
  void needsTheKernelsMapAndMalloc() {
    Machine.requireNativeLibrary();
  }

  @Test
  void endReleaseAndALimitOnCachedBuffersEachRemoveTheirFinding() {
    Object[] faults = {"deflaters", "buffers", "copies"};
    try (Child careless = faulty("careless").arguments(faults).start();
        Child careful =
            faulty("careful")
                .flags("-Dcareful=true", "-Djdk.nio.maxCachedBufferSize=262144")
                .arguments(faults)
                .start()) {
      Answer before = finish(careless, "careless");
      Answer after = finish(careful, "careful");

      assertThat(before.text("native", "site")).startsWith("Faulty.deflate:");
      assertThat(before.text("native", "advice")).contains("end()");
      assertThat(before.text("pool-buffers", "site")).startsWith("Faulty$Netty.receive:");
      assertThat(before.text("pool-buffers", "advice")).contains("release()");
      assertThat(before.text("nio-cache", "site")).startsWith("Faulty.download:");
      assertThat(before.text("nio-cache", "advice"))
          .contains("-Djdk.nio.maxCachedBufferSize=262144");
      for (String cause : List.of("native", "pool-buffers", "nio-cache")) {
        assertThat(before.mebibytes(cause)).as(cause).isGreaterThan(20);
        assertThat(after.mebibytes(cause)).as(cause).isLessThan(5);
      }
    }
  }

  @Test
  void aTrimOrFewerArenasShrinkWhatMallocKeeps() {
    Machine.require(hasCountingGlibc(), "glibc 2.33 or later");
    try (Child plain = faulty("plain").arguments("fragments").start();
        Child trimmed = faulty("trimmed").arguments("fragments").start();
        Child few =
            faulty("few").environment("MALLOC_ARENA_MAX", "2").arguments("fragments").start()) {
      trimmed.awaitOutput("done");
      Child.run(Jvm.tool("jcmd", trimmed.pid(), "System.trim_native_heap")).expect(0);
      Answer before = finish(plain, "plain");

      assertThat(before.text("malloc-kept", "advice"))
          .contains("System.trim_native_heap", "MALLOC_ARENA_MAX=2");
      long kept = before.mebibytes("malloc-kept");
      assertThat(kept).isGreaterThan(60);
      assertThat(finish(trimmed, "trimmed").mebibytes("malloc-kept")).isLessThan(kept / 2);
      assertThat(finish(few, "few").mebibytes("malloc-kept")).isLessThan(kept * 2 / 3);
    }
  }

  @Test
  void theAdvisedHeapFitsALimitThatTheFirstWentPast() {
    long limit = 256 << 20;
    Answer large = churn("large", "-Xmx1200m");
    String advice = adviceOnTheHeap(folder.resolve("large.jfr"), limit);
    Answer fitting = churn("fitting", advice.replaceFirst(".*(-Xmx\\d+m).*", "$1"));

    assertThat(large.process().at("/resident/peak").asLong()).isGreaterThan(limit);
    assertThat(fitting.process().at("/resident/peak").asLong()).isLessThan(limit);
    assertThat(fitting.mebibytes("java-heap")).isLessThan(large.mebibytes("java-heap") / 2);
  }

  /** The young generation is a third of the heap, and garbage fills it. */
  private Answer churn(String name, String heap) {
    String whole = heap.replace("-Xmx", "-Xms");
    try (Child jvm =
        faulty(name).flags("-XX:+UseSerialGC", heap, whole).arguments("garbage").start()) {
      return finish(jvm, name);
    }
  }

  /** A test cannot count on making a container, so the limit is added to what was recorded. */
  private static String adviceOnTheHeap(Path recording, long limit) {
    EventSource recorded =
        Recording.openAny(
                List.of(recording.toString()), InputStream.nullInputStream(), Progress.NONE)
            .processes()
            .get(0);
    TimeRange span = recorded.extent().span();
    Observation container =
        new Observation.Level(span.to(), Observation.Quantity.CONTAINER_LIMIT, "", limit);
    EventSource limited = new WatchedProcess(1, span, List.of(container), recorded);
    return new Query(null, null, null, null, true)
        .select(List.of(limited), Progress.NONE).get(0).why().findings().stream()
            .filter(finding -> finding.cause().key().equals("java-heap"))
            .findFirst()
            .orElseThrow()
            .advice();
  }

  private static boolean hasCountingGlibc() {
    return Machine.has("getconf")
        && Child.run(List.of("getconf", "GNU_LIBC_VERSION"))
            .out()
            .matches("(?s)glibc 2\\.(3[3-9]|[4-9]\\d).*");
  }

  private Jvm faulty(String name) {
    return Jvm.withoutLibrary(Faulty.class)
        .classPath(Traced.jars("netty-"))
        .flags("-javaagent:" + Traced.AGENT)
        .recording(folder.resolve(name + ".jfr"), Jvm.settings("light"));
  }

  private Answer finish(Child jvm, String name) {
    jvm.finish().expect(0);
    return Answer.of(folder.resolve(name + ".jfr"));
  }
}
