package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.RecordedThread;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Writes finished blocks as runs of longs, and reads them back. */
final class BlockStore implements AutoCloseable {
  private static final int THREADS_REMEMBERED = 4096;

  private final DiskLongs longs = new DiskLongs();
  private final Map<Integer, ScopePath> paths = new HashMap<>();
  private final Map<Integer, LiveSpace> spaces = new HashMap<>();
  private final Map<RecordedThread, Long> recentThreads = new HashMap<>();
  private long position;

  /** Returns the offset at which to read it. */
  long write(Block block) {
    long thread = writeThread(block.thread());
    long offset = longs.size();
    paths.putIfAbsent(block.path().serial(), block.path());
    put(block.id(), block.parentId(), block.path().serial(), thread, block.start(), block.serial);
    put(block.end, block.ended ? 1 : 0);
    for (Block.Tally t = block.tallies; t != null; t = t.next) {
      spaces.putIfAbsent(t.space.serial(), t.space);
      put(
          t.space.serial(),
          t.allocations,
          t.allocated,
          t.frees,
          t.freed,
          t.live,
          t.peak,
          t.highWater);
    }
    put(-1);
    for (Direction direction : Direction.values()) {
      if (block.copies().calls(direction) != 0) {
        put(direction.ordinal(), block.copies().calls(direction), block.copies().bytes(direction));
      }
    }
    put(-1);
    for (Reading reading : Reading.values()) {
      if (block.readings.has(reading)) {
        put(reading.ordinal(), block.readings.get(reading));
      }
    }
    put(-1);
    return offset;
  }

  Block read(long offset) {
    position = offset;
    Block block =
        new Block(next(), next(), find(paths, next()), readThread(next()), next(), next());
    block.end = next();
    block.ended = next() != 0;
    for (long space = next(); space >= 0; space = next()) {
      Block.Tally tally = block.tally(find(spaces, space));
      tally.allocations = next();
      tally.allocated = next();
      tally.frees = next();
      tally.freed = next();
      tally.live = next();
      tally.peak = next();
      tally.highWater = next();
    }
    block.copies = new Copies();
    for (long code = next(); code >= 0; code = next()) {
      block.copies.add(Direction.ofCode((int) code), next(), next());
    }
    block.readings = new ReadingValues();
    for (long reading = next(); reading >= 0; reading = next()) {
      block.readings.set(Reading.values()[(int) reading], next());
    }
    return block;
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

  private static <T> T find(Map<Integer, T> bySerial, long serial) {
    return Objects.requireNonNull(bySerial.get((int) serial));
  }
}
