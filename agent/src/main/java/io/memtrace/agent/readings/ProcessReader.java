package io.memtrace.agent.readings;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.loaders.LoaderCounter;
import io.memtrace.agent.mapped.Mappings;
import io.memtrace.agent.resident.Breakdown;
import io.memtrace.agent.resident.Breakdown.FileBytes;
import io.memtrace.agent.resident.ProcessMap;
import io.memtrace.agent.threads.LiveThreads;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Comparator;
import java.util.Map;

/** Reads the process and writes the events. Only the reading thread uses it. */
final class ProcessReader {
  private static final int READINGS_PER_LOADER_COUNT = 5;

  /** Each copy of the library numbers its events in a range of this many bits. */
  private static final int RANGE_BITS = 48;

  private final CpuBudget budget = CpuBudget.ofCallingThread();
  private final Mappings mappings;
  private final long pageSize;
  private final ProcessMap map;
  private final LiveThreads threads;
  private final Listing<LiveThreads.Group, Integer> groups =
      new Listing<>(32, Comparator.naturalOrder(), 0);
  private final Listing<String, LoaderCounter.Count> loaders =
      new Listing<>(
          16,
          Comparator.comparingInt(LoaderCounter.Count::classes)
              .thenComparingInt(LoaderCounter.Count::loaders),
          new LoaderCounter.Count(0, 0));
  private final Listing<String, FileBytes> files =
      new Listing<>(
          10,
          Comparator.comparingLong(FileBytes::resident).thenComparingLong(FileBytes::mapped),
          new FileBytes(0, 0));
  private boolean owesLists;
  private int readings;
  private long serial;

  ProcessReader(Mappings mappings, Instrumentation instrumentation) {
    this.mappings = mappings;
    pageSize = JdkInternals.pageSize(instrumentation);
    map = new ProcessMap(instrumentation, pageSize);
    threads = new LiveThreads(instrumentation);
  }

  /** With no time for a reading, a new chunk gets its lists with the next one. */
  void read(boolean needed, boolean newChunk) {
    owesLists |= newChunk;
    if (budget.begin(needed) && SHARED.hasJournal() && new BreakdownEvent().isEnabled()) {
      try {
        write(needed, owesLists);
        owesLists = false;
      } catch (IOException noMap) {
        // Only Linux has one, and nothing is written without it.
      } finally {
        budget.end();
      }
    }
  }

  private void write(boolean needed, boolean again) throws IOException {
    int copy = (int) (SHARED.journal().origin() >>> RANGE_BITS);
    Breakdown breakdown = map.read(mappings.live(pageSize));
    mappings.setResident(breakdown.trackedMappings());
    Map<LiveThreads.Group, Integer> live = threads.read();
    writeBreakdown(copy, breakdown, threads.count());
    writeFiles(copy, files.update(breakdown.trackedFiles(), again));
    writeThreads(copy, groups.update(live, again));
    if (readings++ % READINGS_PER_LOADER_COUNT == 0 || needed || again) {
      writeLoaders(copy, loaders.update(LoaderCounter.byType(), again));
    }
  }

  private static void writeBreakdown(int copy, Breakdown breakdown, int threads) {
    BreakdownEvent event = new BreakdownEvent();
    event.copy = copy;
    event.resident = breakdown.resident();
    event.javaHeap = breakdown.javaHeap();
    event.threadStacks = breakdown.threadStacks();
    event.metaspace = breakdown.metaspace();
    event.code = breakdown.code();
    event.mallocInUse = breakdown.mallocInUse();
    event.mallocKept = breakdown.mallocKept();
    event.mappedFiles = breakdown.mappedFiles();
    event.other = breakdown.other();
    event.trackedMappings = breakdown.trackedMappings();
    event.threads = threads;
    event.heapCountedAgain = breakdown.heapCountedAgain();
    event.commit();
  }

  private void writeFiles(int copy, Map<String, FileBytes> news) {
    for (Map.Entry<String, FileBytes> file : news.entrySet()) {
      MappedFileEvent event = new MappedFileEvent();
      event.copy = copy;
      event.name = unique(file.getKey());
      event.mapped = file.getValue().mapped();
      event.resident = file.getValue().resident();
      event.commit();
    }
  }

  private void writeThreads(int copy, Map<LiveThreads.Group, Integer> news) {
    for (Map.Entry<LiveThreads.Group, Integer> group : news.entrySet()) {
      ThreadsEvent event = new ThreadsEvent();
      event.copy = copy;
      event.name = unique(group.getKey().name());
      event.count = group.getValue();
      event.stack = group.getKey().stack();
      event.commit();
    }
  }

  private void writeLoaders(int copy, Map<String, LoaderCounter.Count> news) {
    for (Map.Entry<String, LoaderCounter.Count> kind : news.entrySet()) {
      ClassLoadersEvent event = new ClassLoadersEvent();
      event.copy = copy;
      event.type = unique(kind.getKey());
      event.count = kind.getValue().loaders();
      event.classes = kind.getValue().classes();
      event.commit();
    }
  }

  /** JDK 17 pools a string that it sees twice, and can lose what it pooled. */
  private String unique(String text) {
    return text + " #" + ++serial;
  }
}
