package io.memtrace.analyzer.event;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.model.TimeRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A program that is told what to do, with a ledger of its own and the events that the library would
 * write. Its recording starts at once and ends, with a closing checkpoint, when it is first read.
 */
public final class InventedProcess implements EventSource {
  /** The time from one event to the next: longer than any allowance for events in flight. */
  public static final long TICK = 2_000_000_000L;

  /** One execution of a scope. */
  public static final class Block {
    private long id;
    private int path;
    private Block parent;
    private long began;
    private boolean ended;
  }

  /** One allocation. */
  public record Memory(long number, int path, int space, long bytes, Block block, Row site) {}

  /** One allocation in a totals-only space. */
  public record NativeMemory(int path, int space, int library, long bytes, Row site) {}

  /**
   * What names a row of the ledger: an id of a path or a library, or 0, and one of a space, or 0. A
   * site has the other ids too.
   */
  public record Row(EventKind kind, int id, int space, int stack, int library, int lastSeen) {
    Row(EventKind kind, int id, int space) {
      this(kind, id, space, 0, 0, 0);
    }
  }

  private enum Fate {
    RECORDED,
    LOST,
    IN_FLIGHT,
    OFF
  }

  private record Invented(
      EventKind kind, long time, Map<Field, Long> fields, CallStack stack, Fate fate)
      implements Event {
    @Override
    public long get(Field field) {
      assertThat(kind.column(field)).as("%s of %s", field, kind).isNotNegative();
      return fields.getOrDefault(field, 0L);
    }

    @Override
    public long number() {
      return get(Field.NUMBER);
    }

    @Override
    public int path() {
      return (int) get(Field.PATH);
    }

    @Override
    public long block() {
      return get(Field.BLOCK);
    }

    @Override
    public int space() {
      return (int) get(Field.SPACE);
    }

    @Override
    public long bytes() {
      return get(Field.BYTES);
    }

    @Override
    public RecordedThread thread() {
      return new RecordedThread(1, "main");
    }
  }

  private final Map<Integer, Names.PathName> paths = new HashMap<>();
  private final Map<Integer, String> spaces = new HashMap<>();
  private final Map<Integer, String> libraries = new HashMap<>();
  private final Map<List<String>, CallStack> stacks = new HashMap<>();

  private final Map<Integer, CallStack> siteStacks = new HashMap<>();
  private final Map<CallStack, Integer> stackIds = new HashMap<>();
  private final Map<Row, Map<Field, Long>> rows = new LinkedHashMap<>();
  private final Set<Row> changed = new LinkedHashSet<>();
  private final Set<Integer> totalsOnly = new HashSet<>();

  private final List<Invented> events = new ArrayList<>();
  private final List<Gauge> gauges = new ArrayList<>();
  private final Set<String> limits = new TreeSet<>();
  private Fate fate = Fate.RECORDED;
  private Block current;
  private long now = 1000 * TICK;
  private long number;
  private long start;
  private long lastCheckpoint;
  private long lostReports;
  private boolean fromStart;
  private boolean closed;
  private boolean crashed;
  private boolean beforeMain;
  private boolean takesSites;
  private boolean eventsHaveStacks = true;

  public InventedProcess() {
    startRecording();
  }

  /** Forgets the events so far, as if the recording started only now. */
  public void startRecording() {
    events.clear();
    fromStart = rows.isEmpty();
    start = now + TICK;
    checkpoint();
  }

  /** The same, as {@code -XX:StartFlightRecording} does it. */
  public void startRecordingBeforeMain() {
    beforeMain = true;
    startRecording();
    beforeMain = false;
  }

  /** From here on, the frames of an allocation go to the ledger's sites, and not into its event. */
  public void takeSites() {
    takesSites = true;
    eventsHaveStacks = false;
  }

  /** From here on, events have the frames too. */
  public void recordStacks() {
    eventsHaveStacks = true;
  }

  /** A moment after all that was done so far, and before all that follows. */
  public long now() {
    return now + TICK / 2;
  }

  /** Begins a block inside the current one, and makes it current. */
  public Block begin(String label) {
    Block block = new Block();
    block.parent = current;
    block.path = path(current == null ? 0 : current.path, label);
    count(block.path, 0, Field.CALLS, 1);
    block.id =
        emit(
            EventKind.SCOPE_BEGIN,
            null,
            Field.PATH,
            block.path,
            Field.BLOCK,
            open(current),
            Field.PARENT,
            current == null ? 0 : current.id);
    block.began = now;
    current = block;
    return block;
  }

  /** Goes on inside another block, or outside any for null. */
  public void enter(Block block) {
    current = block;
  }

  /** Ends a block, and goes on in its parent. */
  public void end(Block block) {
    block.ended = true;
    current = block.parent;
    emit(
        EventKind.SCOPE_END,
        null,
        Field.PATH,
        block.path,
        Field.BLOCK,
        block.id,
        Field.PARENT,
        current == null ? 0 : current.id,
        Field.TIMED,
        1,
        Field.START_TIME,
        block.began);
  }

  /** Ends a block that read the peak resident size at both its ends. */
  public void end(Block block, long peakBefore, long peakAfter) {
    end(block);
    changeLast(Field.READINGS, 3);
    changeLast(Field.PEAK_RESIDENT_BEFORE, peakBefore);
    changeLast(Field.PEAK_RESIDENT_AFTER, peakAfter);
  }

  public void in(String label, Runnable work) {
    Block block = begin(label);
    work.run();
    end(block);
  }

  /** Allocates on the host in a block of its own. */
  public Memory hold(String label, long bytes) {
    Block block = begin(label);
    Memory memory = allocate(bytes);
    end(block);
    return memory;
  }

  /** Allocates on the host, from a call stack if frames are given. */
  public Memory allocate(long bytes, String... frames) {
    return allocate("host", bytes, frames);
  }

  public Memory allocate(String spaceName, long bytes, String... frames) {
    int path = currentPath();
    int space = space(spaceName);
    count(path, space, Field.ALLOCATIONS, 1);
    count(path, space, Field.ALLOCATED_BYTES, bytes);
    count(path, space, Field.LIVE_COUNT, 1);
    count(path, space, Field.LIVE_BYTES, bytes);
    CallStack stack = frames.length == 0 || !eventsHaveStacks ? null : stackOf(frames);
    long id =
        emit(
            EventKind.ALLOCATION,
            stack,
            Field.PATH,
            path,
            Field.BLOCK,
            open(current),
            Field.SPACE,
            space,
            Field.BYTES,
            bytes);
    return new Memory(
        id, path, space, bytes, current, takesSites ? site(space, 0, bytes, frames) : null);
  }

  /** Allocates on the host for a pool, such as "netty", from the stack of whoever made it grow. */
  public Memory growPool(String pool, long bytes, String... frames) {
    takesSites = false;
    Memory chunk = allocate(bytes, frames);
    takesSites = true;
    return new Memory(
        chunk.number,
        chunk.path,
        chunk.space,
        bytes,
        current,
        site(chunk.space, 0, bytes, "(pool:" + pool + ")"));
  }

  /** Sampling makes the site of this memory stand for another number of bytes than it has. */
  public void estimate(Memory memory, long bytes) {
    row(memory.site).merge(Field.LIVE_BYTES, bytes - memory.bytes, Long::sum);
    row(memory.site).put(Field.ESTIMATED, 1L);
  }

  /** A pooled buffer is retained or handed on. Free what this returns. */
  public NativeMemory seen(NativeMemory memory, String... frames) {
    Row from = memory.site;
    Row to = new Row(from.kind, from.id, from.space, from.stack, from.library, stackId(frames));
    holdAt(from, -memory.bytes, -1);
    holdAt(to, memory.bytes, 1);
    return new NativeMemory(memory.path, memory.space, memory.library, memory.bytes, to);
  }

  /** Starts to track a totals-only space, or gives it faults. */
  public void track(String spaceName, int faults) {
    totalsOnly.add(space(spaceName));
    row(new Row(EventKind.SPACE_BALANCE, 0, space(spaceName))).put(Field.FAULTS, (long) faults);
  }

  /** The library is null for a pool's buffer. With frames, the memory has a site. */
  public NativeMemory allocateNative(
      String spaceName, String library, long bytes, String... frames) {
    int space = space(spaceName);
    int by = library == null ? 0 : idOf(libraries, library, library::equals);
    NativeMemory memory =
        new NativeMemory(currentPath(), space, by, bytes, site(space, by, bytes, frames));
    count(memory.path, memory.space, Field.ALLOCATIONS, 1);
    count(memory.path, memory.space, Field.ALLOCATED_BYTES, bytes);
    hold(memory, 1);
    return memory;
  }

  public void free(NativeMemory memory) {
    count(currentPath(), memory.space, Field.FREES, 1);
    count(currentPath(), memory.space, Field.FREED_BYTES, memory.bytes);
    hold(memory, -1);
    holdAt(memory.site, -memory.bytes, -1);
  }

  /** This much of all that the memory's library has mapped is read to be resident. */
  public void readResident(NativeMemory memory, long bytes) {
    row(new Row(EventKind.LIBRARY_BALANCE, memory.library, memory.space))
        .put(Field.RESIDENT_BYTES, bytes);
  }

  /** Only the last of the failures gets an event, after a checkpoint that counts them all. */
  public void failNative(String spaceName, long bytes, int times) {
    count(currentPath(), space(spaceName), Field.FAILED_ALLOCATIONS, times);
    totalsCheckpoint();
    emitFailure(spaceName, bytes);
  }

  public void failToAllocate(long bytes) {
    count(currentPath(), space("host"), Field.FAILED_ALLOCATIONS, 1);
    emitFailure("host", bytes);
  }

  /** The failing thread writes the space's changed balances, outside any checkpoint. */
  public void failBetweenCheckpoints(String spaceName, long bytes) {
    int space = space(spaceName);
    count(currentPath(), space, Field.FAILED_ALLOCATIONS, 1);
    changed.stream()
        .filter(
            row ->
                row.space == space
                    && (row.stack != 0
                        || (row.kind == EventKind.BALANCE && totalsOnly.contains(space))))
        .forEach(row -> emitRow(row, 0));
    emitFailure(spaceName, bytes);
  }

  private void emitFailure(String spaceName, long bytes) {
    emit(
        EventKind.ALLOCATION_FAILED,
        null,
        Field.PATH,
        currentPath(),
        Field.BLOCK,
        open(current),
        Field.SPACE,
        space(spaceName),
        Field.BYTES,
        bytes);
  }

  public void free(Memory memory) {
    holdAt(memory.site, -memory.bytes, -1);
    count(currentPath(), memory.space, Field.FREES, 1);
    count(currentPath(), memory.space, Field.FREED_BYTES, memory.bytes);
    count(memory.path, memory.space, Field.LIVE_COUNT, -1);
    count(memory.path, memory.space, Field.LIVE_BYTES, -memory.bytes);
    emit(
        EventKind.FREE,
        null,
        Field.PATH,
        currentPath(),
        Field.BLOCK,
        open(current),
        Field.SPACE,
        memory.space,
        Field.BYTES,
        memory.bytes,
        Field.ALLOCATION,
        memory.number,
        Field.OWNER_PATH,
        memory.path,
        Field.OWNER_BLOCK,
        open(memory.block));
  }

  /** Copies from the host to a device. */
  public void upload(long bytes) {
    count(currentPath(), 0, Field.HOST_TO_DEVICE_CALLS, 1);
    count(currentPath(), 0, Field.HOST_TO_DEVICE_BYTES, bytes);
    emit(
        EventKind.COPY,
        null,
        Field.PATH,
        currentPath(),
        Field.BLOCK,
        open(current),
        Field.DIRECTION,
        1,
        Field.BYTES,
        bytes);
  }

  public void gauge(Gauge.Kind kind, long bytes) {
    now += TICK;
    gauges.add(new Gauge(kind, "", now, bytes));
  }

  /** Writes a whole checkpoint. */
  public void checkpoint() {
    checkpoint(true, rows.keySet());
  }

  /** Writes the changed rows of totals-only spaces and, in a full recording, of all sites. */
  public void totalsCheckpoint() {
    checkpoint(
        false,
        changed.stream()
            .filter(row -> totalsOnly.contains(row.space) || (row.stack != 0 && fate != Fate.OFF))
            .toList());
  }

  /** The JVM dies before its last events are written, and leaves no closing checkpoint. */
  public void crash(int unwritten) {
    events.subList(events.size() - unwritten, events.size()).clear();
    crashed = true;
  }

  private void checkpoint(boolean whole, Collection<Row> listed) {
    Fate before = fate;
    fate = fate == Fate.OFF ? Fate.RECORDED : fate;
    lastCheckpoint =
        emit(
            EventKind.CHECKPOINT,
            null,
            Field.FULL,
            before == Fate.OFF || !whole ? 0 : 1,
            Field.WHOLE,
            whole ? 1 : 0,
            Field.TOTALS_ONLY,
            whole ? 0 : 1,
            Field.BEFORE_MAIN,
            beforeMain ? 1 : 0,
            Field.BALANCES,
            listed.size(),
            Field.PREVIOUS,
            lastCheckpoint,
            Field.LOST_REPORTS,
            lostReports);
    listed.forEach(row -> emitRow(row, lastCheckpoint));
    listed.forEach(changed::remove);
    fate = before;
  }

  private void emitRow(Row row, long checkpoint) {
    Field id = row.kind == EventKind.LIBRARY_BALANCE ? Field.LIBRARY : Field.PATH;
    emit(row.kind, null, id, row.id, Field.SPACE, row.space, Field.CHECKPOINT, checkpoint);
    rows.get(row).forEach(this::changeLast);
    if (row.stack != 0) {
      changeLast(Field.STACK, row.stack);
      changeLast(Field.LIBRARY, row.library);
      changeLast(Field.LAST_SEEN, row.lastSeen);
    }
  }

  /** The work's events take their numbers, and never reach the recording. */
  public void losingEvents(Runnable work) {
    with(Fate.LOST, work);
  }

  /** The work's events are still being written when the recording is dumped. */
  public void inFlight(Runnable work) {
    with(Fate.IN_FLIGHT, work);
  }

  /** The per-call events are off during the work. */
  public void withEventsOff(Runnable work) {
    with(Fate.OFF, work);
  }

  /** From here on only checkpoints are recorded. */
  public void turnLight() {
    fate = Fate.OFF;
  }

  public void countLostReport() {
    lostReports++;
  }

  /** The library merges other paths into a block's, past a limit. */
  public void reachLimit(Block other, String limit) {
    Names.PathName name = paths.get(other.path);
    name.limits().add(limit);
    limits.add(limit);
  }

  /** Changes a field of the latest event, as damage would. */
  public void changeLast(Field field, long value) {
    if (fate != Fate.OFF) {
      events.get(events.size() - 1).fields.put(field, value);
    }
  }

  @Override
  public Extent extent() {
    if (!closed && !crashed) {
      closed = true;
      checkpoint();
    }
    return new Extent(
        OptionalLong.of(42),
        new TimeRange(start, now),
        true,
        fromStart,
        false,
        List.of(),
        OptionalLong.empty(),
        List.of());
  }

  @Override
  public Names names() {
    Map<Integer, SpaceInfo> infos = new HashMap<>();
    spaces.forEach(
        (id, name) ->
            infos.put(
                id, totalsOnly.contains(id) ? SpaceInfo.ofTotals(name) : SpaceInfo.inferred(name)));
    return new Names(paths, infos, libraries, siteStacks, List.copyOf(limits));
  }

  @Override
  public void gauges(Consumer<Gauge> sink) {
    gauges.forEach(sink);
  }

  @Override
  public void replay(EventSink sink, Set<Detail> details, Progress progress) {
    long holes = 0;
    long lastTime = start;
    boolean inFlight = false;
    for (Invented event : events) {
      if (event.fate != Fate.RECORDED) {
        holes++;
        inFlight = event.fate == Fate.IN_FLIGHT;
        continue;
      }
      if (holes > 0) {
        sink.missing(holes, new TimeRange(lastTime, event.time), inFlight);
      }
      CallStack stack = details.contains(Detail.STACKS) ? event.stack : null;
      sink.event(new Invented(event.kind, event.time, event.fields, stack, event.fate));
      holes = 0;
      lastTime = event.time;
    }
  }

  @Override
  public List<Problem> damage() {
    return List.of();
  }

  @Override
  public boolean isDamagedDuring(TimeRange when) {
    return false;
  }

  private void with(Fate chosen, Runnable work) {
    Fate before = fate;
    fate = chosen;
    work.run();
    fate = before;
  }

  /** Takes fields and their values in turn, and returns the event's number. */
  private long emit(EventKind kind, CallStack stack, Object... fields) {
    now += TICK;
    if (fate == Fate.OFF) {
      return 0;
    }
    Map<Field, Long> values = new EnumMap<>(Map.of(Field.NUMBER, ++number));
    for (int i = 0; i < fields.length; i += 2) {
      values.put((Field) fields[i], ((Number) fields[i + 1]).longValue());
    }
    events.add(new Invented(kind, now, values, stack, fate));
    return number;
  }

  private void hold(NativeMemory memory, int sign) {
    count(memory.path, memory.space, Field.LIVE_COUNT, sign);
    count(memory.path, memory.space, Field.LIVE_BYTES, sign * memory.bytes);
    if (memory.library == 0) {
      return;
    }
    Map<Field, Long> library =
        row(new Row(EventKind.LIBRARY_BALANCE, memory.library, memory.space));
    library.merge(Field.LIVE_BYTES, sign * memory.bytes, Long::sum);
    library.putIfAbsent(Field.RESIDENT_BYTES, -1L);
  }

  /** Counts an allocation at its site, and returns that; null if there are no frames. */
  private Row site(int space, int library, long bytes, String... frames) {
    if (frames.length == 0) {
      return null;
    }
    Row site = new Row(EventKind.SITE_BALANCE, currentPath(), space, stackId(frames), library, 0);
    row(site).merge(Field.ALLOCATIONS, 1L, Long::sum);
    row(site).merge(Field.ALLOCATED_BYTES, bytes, Long::sum);
    holdAt(site, bytes, 1);
    return site;
  }

  private void holdAt(Row site, long bytes, long count) {
    if (site != null) {
      row(site).merge(Field.LIVE_BYTES, bytes, Long::sum);
      row(site).merge(Field.LIVE_COUNT, count, Long::sum);
    }
  }

  private CallStack stackOf(String... frames) {
    return stacks.computeIfAbsent(List.of(frames), CallStack::new);
  }

  private int stackId(String... frames) {
    int id = stackIds.computeIfAbsent(stackOf(frames), unused -> stackIds.size() + 1);
    siteStacks.put(id, stackOf(frames));
    return id;
  }

  /** Space 0 stands for the path's calls and copies. */
  private void count(int path, int space, Field total, long amount) {
    row(new Row(space == 0 ? EventKind.PATH_BALANCE : EventKind.BALANCE, path, space))
        .merge(total, amount, Long::sum);
  }

  private Map<Field, Long> row(Row row) {
    changed.add(row);
    return rows.computeIfAbsent(row, unused -> new EnumMap<>(Field.class));
  }

  private int currentPath() {
    return current == null ? path(0, "(unscoped)") : current.path;
  }

  private int path(int parent, String label) {
    return idOf(
        paths,
        new Names.PathName(parent, label, new TreeSet<>()),
        name -> name.parent() == parent && name.label().equals(label));
  }

  private int space(String name) {
    return idOf(spaces, name, name::equals);
  }

  private static <T> int idOf(Map<Integer, T> known, T name, Predicate<T> same) {
    int id =
        known.keySet().stream()
            .filter(each -> same.test(known.get(each)))
            .findAny()
            .orElse(known.size() + 1);
    known.putIfAbsent(id, name);
    return id;
  }

  private static long open(Block block) {
    return block == null ? 0 : block.ended || block.id == 0 ? open(block.parent) : block.id;
  }
}
