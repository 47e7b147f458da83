package io.memtrace.analyzer.blocks;

import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.RecordedThread;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.result.Block;
import io.memtrace.analyzer.scratch.DiskLongs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes finished blocks as runs of longs, and reads them back. */
final class BlockStore implements AutoCloseable {
  private static final int THREADS_REMEMBERED = 4096;

  private final DiskLongs longs = new DiskLongs();
  private final Map<Integer, ScopePath> paths = new HashMap<>();
  private final List<String> spaces = new ArrayList<>();
  private final Map<RecordedThread, Long> recentThreads = new HashMap<>();
  private long position;

  /** Returns the offset at which to read it. */
  long write(Block block) {
    long thread = writeThread(block.thread());
    long offset = longs.size();
    paths.putIfAbsent(block.path().serial(), block.path());
    put(block.id(), block.parentId(), block.serial(), block.path().serial(), thread);
    put(block.start(), block.end(), block.ended() ? 1 : 0, block.spaces().size());
    // A block has its latest space first, and the list has them in order of first use.
    List<String> used = new ArrayList<>(block.spaces().keySet());
    Collections.reverse(used);
    for (String name : used) {
      if (!spaces.contains(name)) {
        spaces.add(name);
      }
      put(spaces.indexOf(name));
      put(Figure.ALL, Objects.requireNonNull(block.spaces().get(name)));
    }
    put(Direction.ALL, block.copies().calls());
    put(Direction.ALL, block.copies().bytes());
    put(Reading.ALL, block.readings());
    return offset;
  }

  Block read(long offset) {
    position = offset;
    return new Block(
        next(),
        next(),
        next(),
        Objects.requireNonNull(paths.get((int) next())),
        readThread(next()),
        next(),
        next(),
        next() != 0,
        nextSpaces(),
        new Copies(next(Direction.ALL), next(Direction.ALL)),
        next(Reading.ALL));
  }

  @Override
  public void close() {
    longs.close();
  }

  /** A program may have a thread for each block, so threads wait on disk too. */
  private long writeThread(RecordedThread thread) {
    if (recentThreads.size() > THREADS_REMEMBERED) {
      recentThreads.clear();
    }
    return recentThreads.computeIfAbsent(
        thread,
        unused -> {
          long offset = longs.size();
          put(thread.id(), thread.name().length());
          thread.name().chars().forEach(longs::add);
          return offset;
        });
  }

  private RecordedThread readThread(long offset) {
    char[] name = new char[(int) longs.get(offset + 1)];
    for (int i = 0; i < name.length; i++) {
      name[i] = (char) longs.get(offset + 2 + i);
    }
    return new RecordedThread(longs.get(offset), new String(name));
  }

  private void put(long... values) {
    for (long value : values) {
      longs.add(value);
    }
  }

  private long next() {
    return longs.get(position++);
  }

  /** One long says which keys are present, and their values follow. */
  private <K extends Enum<K>> void put(List<K> keys, MeasuredValues<K> values) {
    long present = longs.size();
    long mask = 0;
    longs.add(0);
    for (K key : keys) {
      if (values.has(key)) {
        mask |= 1L << key.ordinal();
        longs.add(values.orZero(key));
      }
    }
    longs.set(present, mask);
  }

  private <K extends Enum<K>> MeasuredValues<K> next(List<K> keys) {
    long present = next();
    return new MeasuredValues<>(keys, key -> (present >> key.ordinal() & 1) != 0, key -> next());
  }

  private Map<String, MeasuredValues<Figure>> nextSpaces() {
    Map<String, MeasuredValues<Figure>> found = new LinkedHashMap<>(2);
    for (long left = next(); left > 0; left--) {
      found.put(spaces.get((int) next()), next(Figure.ALL));
    }
    return Collections.unmodifiableMap(found);
  }
}
