package io.memtrace.analyzer.scratch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A growing array of longs that moves from the heap to a temporary file once it is large. */
public final class DiskLongs implements AutoCloseable {
  private static final int PAGE_BITS = 18;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int PAGES_ON_HEAP = 2;

  private final List<LongBuffer> pages = new ArrayList<>();
  private @Nullable FileChannel file;
  private long size;

  public long size() {
    return size;
  }

  public void add(long value) {
    if (size == (long) pages.size() * PAGE) {
      pages.add(pages.size() < PAGES_ON_HEAP ? LongBuffer.allocate(PAGE) : mapPage());
    }
    set(size++, value);
  }

  public long get(long index) {
    return pages.get((int) (index >> PAGE_BITS)).get((int) index & (PAGE - 1));
  }

  public void set(long index, long value) {
    pages.get((int) (index >> PAGE_BITS)).put((int) index & (PAGE - 1), value);
  }

  /** Of so many rows whose first values rise, the one that starts with a value; or -1. */
  public long findRow(long value, long rows, int width) {
    long low = 0;
    long high = rows - 1;
    while (low <= high) {
      long middle = (low + high) >>> 1;
      long found = get(middle * width);
      if (found == value) {
        return middle;
      } else if (found < value) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw TemporaryFiles.failure(e);
    }
  }

  /** The page is written first: a full disk then fails here, and not as a fault in memory. */
  private LongBuffer mapPage() {
    if (file == null) {
      file = TemporaryFiles.open();
    }
    try {
      long offset = file.size();
      ByteBuffer zeros = ByteBuffer.allocate(PAGE * Long.BYTES);
      while (zeros.hasRemaining()) {
        file.write(zeros, offset + zeros.position());
      }
      return file.map(FileChannel.MapMode.READ_WRITE, offset, zeros.capacity())
          .order(ByteOrder.nativeOrder())
          .asLongBuffer();
    } catch (IOException e) {
      throw TemporaryFiles.failure(e);
    }
  }
}
