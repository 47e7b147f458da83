package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.why.Attribution;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.why.Size;
import io.memtrace.analyzer.words.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The findings on the JVM's heap, metaspace, code and threads. Each is read from the kernel's map
 * if that could tell it, and is otherwise estimated from the JVM's own figures.
 */
record JvmFindings(Observed observed, Remainder remainder, OwnCode own, boolean fromStart) {
  static final List<ResidentKind> KINDS =
      List.of(
          ResidentKind.METASPACE,
          ResidentKind.CODE,
          ResidentKind.JAVA_HEAP,
          ResidentKind.THREAD_STACKS);

  private static final long USUAL_STACK_BYTES = 1 << 20;

  /** So many more threads or class loaders are more than a JVM adds as it warms up. */
  private static final long MANY = 100;

  /** Takes one of the {@link #KINDS} from the remainder. */
  Finding of(ResidentKind kind) {
    return switch (kind) {
      case METASPACE -> metaspace();
      case CODE -> codeCache();
      case JAVA_HEAP -> heap();
      case THREAD_STACKS -> threads();
      default -> throw new IllegalArgumentException(kind.name());
    };
  }

  private Finding metaspace() {
    Series nmt =
        observed.sum(
            List.of(
                observed.level(Quantity.NMT, "Metaspace"), observed.level(Quantity.NMT, "Class")));
    Series level =
        firstOf(observed.part(ResidentKind.METASPACE), nmt, observed.level(Quantity.METASPACE));
    Size size = remainder.take(level, basis(ResidentKind.METASPACE, Basis.COMMITTED));
    Optional<Census.Group> loaders = observed.census.loaders().filter(each -> each.count() >= MANY);
    if (loaders.isEmpty()) {
      return new Finding(
          Cause.METASPACE, size, "metaspace, which holds classes", "", Advice.CLASSES);
    }
    Census.Group most = loaders.get();
    boolean many = most.added() >= MANY;
    return new Finding(
        Cause.METASPACE,
        remainder.judged(size.grew(), size.now(), size.basis(), level, many),
        Attribution.ofGroup(most.name(), most.count(), null, List.of()),
        false,
        "metaspace: " + counted(most, "class loader") + " of the class " + most.name(),
        "",
        Advice.LOADERS);
  }

  private Finding codeCache() {
    Series level =
        firstOf(
            observed.part(ResidentKind.CODE),
            observed.level(Quantity.NMT, "Code"),
            observed.sum(observed.partsOf(Quantity.CODE_CACHE).values()));
    Size size = remainder.take(level, basis(ResidentKind.CODE, Basis.COMMITTED));
    return new Finding(Cause.CODE_CACHE, size, "compiled code", "", Advice.CODE);
  }

  /**
   * A heap's resident part grows in a healthy program too, so its trend is that of what survives.
   */
  private Finding heap() {
    HeapUse heap = observed.heap;
    Series level = firstOf(observed.part(ResidentKind.JAVA_HEAP), estimatedHeap());
    Size size = remainder.take(level, basis(ResidentKind.JAVA_HEAP, Basis.COMMITTED));
    size = remainder.judged(size.grew(), size.now(), size.basis(), heap.surviving, false);
    String evidence =
        heap.surviving.times().length < 2
            ? ""
            : "What survives a collection went from %s to %s."
                .formatted(Units.size(heap.surviving.first()), Units.size(heap.surviving.last()));
    long most = observed.level(Quantity.MAX_HEAP).last();
    long limit = observed.level(Quantity.CONTAINER_LIMIT).last();
    long again = observed.level(Quantity.HEAP_COUNTED_AGAIN).last();
    if (again > 0) {
      evidence +=
          " ZGC maps it several times, so a container counts " + Units.size(again) + " less.";
    }
    long beside = Math.max(0, observed.charged().last() - size.now() + again);
    String advice =
        size.trend() == Trend.GROWING
            ? Advice.HEAP_LEAK
            : Advice.smallerHeap(most > 0 ? OptionalLong.of(most) : OptionalLong.empty());
    if (limit > 0 && most > limit / 2 && most + beside > limit) {
      String tooLarge = Advice.heapTooLarge(most, beside, limit, heap.surviving.last());
      advice = size.trend() == Trend.GROWING ? advice + " " + tooLarge : tooLarge;
    }
    return new Finding(Cause.JAVA_HEAP, size, "Java heap", evidence.strip(), advice);
  }

  private Series estimatedHeap() {
    HeapUse heap = observed.heap;
    Series committed = firstOf(observed.level(Quantity.NMT, "Java Heap"), heap.committed);
    if (observed.level(Quantity.HEAP_PRETOUCHED).last() == 1 || heap.touched.isEmpty()) {
      return committed;
    }
    if (!fromStart) {
      // Until it has been full once, the heap in use says little of what was touched earlier.
      long[] collections = heap.surviving.times();
      long earlier = heap.touched.at(collections.length > 1 ? collections[1] : remainder.span.to());
      return heap.touched.withLevels(
          time -> Math.max(heap.touched.at(time), Math.min(earlier, heap.committed.at(time))));
    }
    // Before its first collection, a new JVM fills the heap from nothing.
    Series touched = new Series(observed.window);
    long[] times = heap.touched.times();
    boolean unread = times.length > 0 && times[0] > remainder.span.from();
    touched.add(observed.window.from(), unread ? 0 : heap.touched.first());
    for (long time : times) {
      touched.add(time, heap.touched.at(time));
    }
    return touched;
  }

  private Finding threads() {
    List<Census.Group> groups = observed.census.threads();
    Series count = observed.level(Quantity.THREADS);
    Series level =
        firstOf(
            observed.part(ResidentKind.THREAD_STACKS),
            observed.level(Quantity.RESERVED_STACKS),
            count.withLevels(time -> count.at(time) * stackBytes()));
    Size size = remainder.take(level, basis(ResidentKind.THREAD_STACKS, Basis.AT_MOST));
    long alive =
        count.isEmpty() ? groups.stream().mapToLong(Census.Group::count).sum() : count.last();
    long added = Math.max(count.growth(), groups.stream().mapToLong(Census.Group::added).sum());
    size = remainder.judged(size.grew(), size.now(), size.basis(), level, added >= MANY);
    // A few stacks that got deeper must not hide who holds the rest.
    boolean byGrowth = size.grew() >= Math.max(Finding.LEAST_BYTES, size.now() / 10);
    Optional<Census.Group> most =
        groups.stream()
            .max(Comparator.comparingLong(byGrowth ? Census.Group::added : Census.Group::count))
            .filter(group -> byGrowth ? 2 * group.added() > added : 2 * group.count() > alive)
            .filter(group -> (byGrowth ? group.added() : group.count()) >= MANY / 10);
    String evidence =
        size.basis() == Basis.AT_MOST
            ? "That is if their stacks are full, which the recording does not tell."
            : "";
    String what = "thread stacks";
    Attribution holder = Attribution.ofGroup(null, alive, null, List.of());
    if (most.isPresent()) {
      Census.Group group = most.get();
      String site = own.siteOf(group.stack());
      holder = Attribution.ofGroup(group.name(), group.count(), site, group.stack().frames());
      what += ": " + counted(group, "thread") + " named " + group.name();
      what += site == null ? "" : ", started at " + site;
    } else if (alive > 0) {
      what += " of " + Units.count(alive, "thread");
    }
    return new Finding(Cause.THREADS, size, holder, false, what, evidence, Advice.THREADS);
  }

  private long stackBytes() {
    long set = observed.level(Quantity.STACK_SIZE).last();
    return set > 0 ? set : USUAL_STACK_BYTES;
  }

  private static String counted(Census.Group group, String noun) {
    return group.added() > group.count() / 10
        ? Units.count(group.added(), "more " + noun)
        : Units.count(group.count(), noun);
  }

  private Basis basis(ResidentKind kind, Basis otherwise) {
    return observed.part(kind).isEmpty() ? otherwise : Basis.RESIDENT;
  }

  private static Series firstOf(Series... choices) {
    int index = 0;
    while (index < choices.length - 1 && choices[index].isEmpty()) {
      index++;
    }
    return choices[index];
  }
}
