package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.jfr.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** Which JVM wrote a chunk, as the JDK tells it. JDK 8 does not tell the pid, which is then 0. */
record JvmIdentity(long pid, long startMillis) {
  static JvmIdentity of(Struct information) {
    return new JvmIdentity(information.number("pid"), information.number("jvmStartTime"));
  }

  static OptionalLong pidOf(List<IndexedChunk> chunks) {
    return in(chunks).stream().mapToLong(JvmIdentity::pid).filter(pid -> pid > 0).findFirst();
  }

  /** Sorts chains by their JVM. One that does not name it stands alone. */
  static List<List<ChunkChain>> group(List<ChunkChain> chains) {
    Map<Object, List<ChunkChain>> jvms = new LinkedHashMap<>();
    for (ChunkChain chain : chains) {
      if (!chain.indexedChunks.isEmpty()) {
        Object key = in(chain.indexedChunks).map(Object.class::cast).orElse(chain);
        jvms.computeIfAbsent(key, unused -> new ArrayList<>()).add(chain);
      }
    }
    return List.copyOf(jvms.values());
  }

  private static Optional<JvmIdentity> in(List<IndexedChunk> chunks) {
    return chunks.stream().map(chunk -> chunk.jvm).filter(Objects::nonNull).findFirst();
  }
}
