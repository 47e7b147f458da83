package io.memtrace.analyzer.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.memtrace.analyzer.fleet.FileSurvey.Member;
import io.memtrace.analyzer.recording.Fingerprint;
import io.memtrace.analyzer.recording.Fingerprint.ChunkMark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds the recordings that one JVM wrote: they share a chunk's edge, a ledger or that JVM. */
final class JvmSets {
  private final List<Member> members;

  /** A forest, in which each tree is one JVM's. */
  private final int[] parents;

  private JvmSets(List<Member> members) {
    this.members = members;
    this.parents = IntStream.range(0, members.size()).toArray();
  }

  static Collection<List<Member>> among(List<Member> members) {
    JvmSets sets = new JvmSets(members);
    sets.joinAll();
    return IntStream.range(0, members.size())
        .boxed()
        .collect(groupingBy(sets::root, mapping(members::get, toList())))
        .values();
  }

  private void joinAll() {
    Map<Long, Integer> edges = new HashMap<>();
    Map<Long, Integer> ledgers = new HashMap<>();
    Map<String, List<Integer>> jvms = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      Fingerprint fingerprint = members.get(i).fingerprint();
      for (ChunkMark chunk : fingerprint.chunks()) {
        edges.merge(chunk.start(), i, this::join);
        edges.merge(chunk.end(), i, this::join);
      }
      for (long ledger : fingerprint.ledgers()) {
        ledgers.merge(ledger, i, this::join);
      }
      for (String jvm : fingerprint.jvms()) {
        jvms.computeIfAbsent(jvm, unused -> new ArrayList<>()).add(i);
      }
    }
    for (List<Integer> sameIdentity : jvms.values()) {
      if (!overlap(sameIdentity)) {
        sameIdentity.forEach(each -> join(sameIdentity.get(0), each));
      }
    }
  }

  /** One JVM writes one chunk at a time, so recordings whose chunks overlap are not one JVM's. */
  private boolean overlap(List<Integer> sameIdentity) {
    Map<Long, Long> endsByStart = new TreeMap<>();
    for (int each : sameIdentity) {
      for (ChunkMark chunk : members.get(each).fingerprint().chunks()) {
        endsByStart.merge(chunk.start(), chunk.end(), Math::max);
      }
    }
    long end = 0;
    for (Map.Entry<Long, Long> chunk : endsByStart.entrySet()) {
      if (chunk.getKey() < end) {
        return true;
      }
      end = chunk.getValue();
    }
    return false;
  }

  private int join(int one, int other) {
    int root = root(one);
    parents[root(other)] = root;
    return root;
  }

  private int root(int member) {
    int at = member;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
