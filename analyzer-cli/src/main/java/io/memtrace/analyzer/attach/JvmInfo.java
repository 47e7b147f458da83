package io.memtrace.analyzer.attach;

import java.io.IOException;
import java.util.LongSummaryStatistics;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a JVM says of its memory in answer to {@code jcmd}. Each figure is 0 where it does not.
 *
 * @param limit the container's
 */
record JvmInfo(long heapStart, long heapEnd, long limit) {
  static final JvmInfo NONE = new JvmInfo(0, 0, 0);

  private static final Pattern ADDRESS = Pattern.compile("0x(\\p{XDigit}{8,16})");
  private static final Pattern METASPACE = Pattern.compile("Metaspace +used .*committed (\\d+)(K)");
  private static final Pattern LIMIT =
      Pattern.compile("(?m)^memory_limit(?:_in_bytes)?: +(\\d{1,15})( k)?\\b");

  static JvmInfo ask(AttachedJvm jvm) throws IOException {
    return parse(jvm.execute("GC.heap_info"), jvm.execute("VM.info"));
  }

  /** JDK 25 has moved this line from the one command to the other. */
  static long metaspaceOf(AttachedJvm jvm) throws IOException {
    long committed = bytes(METASPACE, jvm.execute("GC.heap_info"));
    return committed > 0 ? committed : bytes(METASPACE, jvm.execute("VM.metaspace basic"));
  }

  /** Each collector prints other lines, but all addresses in them lie within the heap. */
  static JvmInfo parse(String heapInfo, String vmInfo) {
    LongSummaryStatistics heap =
        ADDRESS
            .matcher(heapInfo)
            .results()
            .mapToLong(address -> Long.parseUnsignedLong(address.group(1), 16))
            .summaryStatistics();
    boolean known = heap.getCount() > 1 && !heapInfo.contains("ZHeap");
    return new JvmInfo(known ? heap.getMin() : 0, known ? heap.getMax() : 0, bytes(LIMIT, vmInfo));
  }

  boolean heapHas(long address) {
    return address >= heapStart && address < heapEnd;
  }

  private static long bytes(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    return found.find() ? Long.parseLong(found.group(1)) * (found.group(2) == null ? 1 : 1024) : 0;
  }
}
