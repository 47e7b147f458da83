package io.memtrace.analyzer.blocks;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.result.Block;
import io.memtrace.analyzer.scratch.DiskLongs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Collects every block, to list them in order of beginning. They end in another order, and there
 * may be millions, so they wait on disk.
 */
public final class BlockList implements Listener, Iterable<BlockList.Entry>, AutoCloseable {
  /**
   * A block in the list.
   *
   * @param parentIndex the place of its parent, which comes earlier; -1 if that is not listed
   */
  public record Entry(Block block, long parentIndex) {}

  /** The blocks that began before the window: no more than were open at one moment. */
  private final List<Block> early = new ArrayList<>();

  private final DiskLongs ids = new DiskLongs();
  private final DiskLongs offsets = new DiskLongs();
  private final BlockStore store = new BlockStore();

  @Override
  public Set<Detail> details() {
    return Set.of(Detail.THREADS, Detail.BLOCKS);
  }

  @Override
  public void blockBegan(Event event) {
    ids.add(event.number());
    offsets.add(0);
  }

  @Override
  public void blockEnded(Block block) {
    if (block.began()) {
      offsets.set(block.serial() - 1, store.write(block));
    } else {
      early.add(block);
    }
  }

  /** Call it after the analysis. */
  @Override
  public Iterator<Entry> iterator() {
    // One that no recording saw begin has a negative id, and is at least as old as any other.
    early.sort(
        Comparator.<Block>comparingLong(block -> Math.max(0, block.id()))
            .thenComparingInt(block -> block.path().depth()));
    Map<Long, Long> earlyIndex = new HashMap<>();
    early.forEach(block -> earlyIndex.putIfAbsent(block.id(), (long) earlyIndex.size()));
    return LongStream.range(0, early.size() + ids.size())
        .mapToObj(
            index -> {
              long later = index - early.size();
              Block block = later < 0 ? early.get((int) index) : store.read(offsets.get(later));
              Long parent = earlyIndex.get(block.parentId());
              long parentIndex = parent != null ? parent : indexOf(block.parentId(), later);
              return new Entry(block, parentIndex < index ? parentIndex : -1);
            })
        .iterator();
  }

  @Override
  public void close() {
    ids.close();
    offsets.close();
    store.close();
  }

  private long indexOf(long id, long before) {
    long row = ids.findRow(id, before, 1);
    return row < 0 ? -1 : early.size() + row;
  }
}
