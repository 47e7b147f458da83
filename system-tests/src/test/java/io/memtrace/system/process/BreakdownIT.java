package io.memtrace.system.process;

import static io.memtrace.system.process.GrowingProgram.DIRECT_MIB;
import static io.memtrace.system.process.GrowingProgram.FREED_MIB;
import static io.memtrace.system.process.GrowingProgram.LOADERS;
import static io.memtrace.system.process.GrowingProgram.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux has the kernel's map")
class BreakdownIT {
  private static final long MIB = 1 << 20;

  @TempDir Path folder;
  private List<RecordedEvent> events;

  @ParameterizedTest
  @CsvSource({"G1, +", "Parallel, -", "Serial, +", "Z, -"})
  void theLastReadingFindsWhatTheProgramTook(String collector, String compressed)
      throws IOException {
    Path file = folder.resolve("whole.jfr");
    Jvm.withoutLibrary(GrowingProgram.class)
        .flags("-XX:+Use" + collector + "GC", "-Xms64m", "-Xmx64m", "-Xss1m")
        .flags("-XX:+AlwaysPreTouch", "-XX:" + compressed + "UseCompressedOops")
        .flags("-javaagent:" + Traced.AGENT + "=recording=" + file)
        .run()
        .expect(0);
    events = RecordingFile.readAllEvents(file);
    RecordedEvent read = last(all("Breakdown"));

    long heap = read.getLong("javaHeap") - read.getLong("heapCountedAgain");
    assertThat(heap).isBetween(56 * MIB, 66 * MIB);
    assertThat(read.getLong("threadStacks")).isBetween(THREADS * MIB * 6 / 10, 2 * THREADS * MIB);
    assertThat(read.getLong("metaspace")).isBetween(MIB, 40 * MIB);
    assertThat(read.getLong("code")).isBetween(MIB / 2, 30 * MIB);
    assertThat(read.getLong("mappedFiles")).isGreaterThan(5 * MIB);
    assertThat(read.getInt("threads")).isGreaterThan(THREADS);
    // Before glibc 2.33, and on other C libraries, malloc tells nothing.
    if (Machine.hasNativeLibrary() && read.getLong("mallocKept") != -1) {
      assertThat(read.getLong("mallocInUse")).isGreaterThan(DIRECT_MIB * MIB);
      assertThat(read.getLong("mallocKept")).isBetween(FREED_MIB * MIB / 2, 2 * FREED_MIB * MIB);
      assertThat(read.getLong("other")).isBetween(0L, read.getLong("resident") / 20);
    }

    RecordedEvent threads = last(named("Threads", "name", "pool-N-thread-1"));
    assertThat(threads.getInt("count")).isEqualTo(THREADS);
    assertThat(frames(threads.getInt("stack")))
        .anyMatch(frame -> frame.contains("GrowingProgram.startThreads:"));
    RecordedEvent plugins =
        last(named("ClassLoaders", "type", GrowingProgram.Plugin.class.getName()));
    assertThat(List.of(plugins.getInt("count"), plugins.getInt("classes"))).containsOnly(LOADERS);
  }

  private Stream<String> frames(int stack) {
    return Stream.of(text("stack", stack).split(" "))
        .map(id -> text("frame", Integer.parseInt(id, Character.MAX_RADIX)));
  }

  private String text(String kind, int id) {
    String text = last(all("Name").filter(name -> name.getInt(kind) == id)).getString("text");
    return text.substring(0, text.lastIndexOf(" #"));
  }

  private Stream<RecordedEvent> named(String type, String field, String name) {
    return all(type).filter(event -> event.getString(field).startsWith(name + " #"));
  }

  private Stream<RecordedEvent> all(String type) {
    return events.stream().filter(each -> each.getEventType().getName().equals("memtrace." + type));
  }

  private static RecordedEvent last(Stream<RecordedEvent> events) {
    return events.max(Comparator.comparing(RecordedEvent::getStartTime)).orElseThrow();
  }
}
