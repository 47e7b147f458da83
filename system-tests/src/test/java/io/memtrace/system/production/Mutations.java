package io.memtrace.system.production;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded damage to a recording. */
final class Mutations {
  private static final long[] EXTREMES = {
    0, 1, -1, 67, 68, Integer.MAX_VALUE, 1L << 31, 1L << 40, Long.MAX_VALUE, Long.MIN_VALUE
  };

  private final SplittableRandom random;

  Mutations(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Damages one chunk, one to three times. */
  byte[] apply(List<byte[]> original) {
    List<byte[]> chunks = new ArrayList<>(original);
    int victim = random.nextInt(chunks.size());
    byte[] chunk = chunks.get(victim).clone();
    List<Chunks.Span> records = Chunks.records(chunk);
    for (int left = 1 + random.nextInt(3); left > 0 && chunk.length > Chunks.HEADER; left--) {
      chunk = mutate(chunk, Math.min(place(records), chunk.length - 1));
    }
    chunks.set(victim, chunk);
    return Chunks.join(chunks);
  }

  /** Most bytes are metadata, so a record is chosen first. */
  private int place(List<Chunks.Span> records) {
    int kind = random.nextInt(8);
    if (kind == 0) {
      return random.nextInt(Chunks.HEADER);
    }
    List<Chunks.Span> some =
        records.stream().filter(span -> kind > 2 || span.type() == kind - 1).toList();
    Chunks.Span span = some.get(random.nextInt(some.size()));
    return random.nextInt(span.from(), span.to());
  }

  private byte[] mutate(byte[] chunk, int at) {
    int end = Math.min(chunk.length, at + 1 + random.nextInt(1 << random.nextInt(12)));
    switch (random.nextInt(9)) {
      case 0, 1 -> chunk[at] = (byte) (chunk[at] ^ 1 << random.nextInt(8));
      case 2 -> Arrays.fill(chunk, at, end, (byte) (random.nextBoolean() ? 0 : 0xff));
      case 3 -> {
        for (int i = at; i < end; i++) {
          chunk[i] = (byte) random.nextInt();
        }
      }
      case 4 -> {
        long extreme = EXTREMES[random.nextInt(EXTREMES.length)];
        ByteBuffer.wrap(chunk).putLong(8 * random.nextInt(1, 8), extreme);
      }
      case 5 -> chunk[Chunks.STATE_AT] = (byte) random.nextInt();
      case 6 -> {
        return Arrays.copyOf(chunk, at);
      }
      case 7 -> {
        return Chunks.join(Arrays.copyOf(chunk, at), Arrays.copyOfRange(chunk, end, chunk.length));
      }
      default -> {
        return Chunks.join(Arrays.copyOf(chunk, end), Arrays.copyOfRange(chunk, at, chunk.length));
      }
    }
    return chunk;
  }
}
