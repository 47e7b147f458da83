package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.fleet.FileSurvey.Member;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.recording.Fingerprint.ChunkMark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Which files must be read together.
 *
 * @param groups the largest first, so that none of those keeps a core busy after all others
 * @param skipped what is unreadable, foreign, or all in other files too
 */
public record Grouping(List<FileGroup> groups, List<Skipped> skipped) {
  /** Of two copies, the one that is kept comes first. */
  private static final Comparator<Member> BEST_FIRST =
      Comparator.comparing((Member each) -> each.fingerprint().damaged())
          .thenComparingLong(each -> -each.fingerprint().bytes())
          .thenComparingInt(each -> each.source().length())
          .thenComparing(Member::source);

  private record Copy(int bytes, String source) {}

  public static Grouping of(Collection<FileSurvey> surveys) {
    List<Skipped> skipped = new ArrayList<>();
    surveys.forEach(survey -> skipped.addAll(survey.skipped()));
    List<Member> all =
        surveys.stream().flatMap(survey -> survey.members().stream()).distinct().toList();
    List<List<Member>> jvms =
        JvmSets.among(all).stream().map(jvm -> withoutCopies(jvm, skipped)).toList();
    Map<String, Integer> jvmsInFolder = new HashMap<>();
    for (List<Member> jvm : jvms) {
      jvm.stream()
          .map(member -> Origin.folderOf(member.source()))
          .distinct()
          .forEach(folder -> jvmsInFolder.merge(folder, 1, Integer::sum));
    }
    List<FileGroup> groups =
        jvms.stream()
            .map(jvm -> group(jvm, jvmsInFolder))
            .sorted(
                Comparator.comparingLong(FileGroup::bytes)
                    .reversed()
                    .thenComparing(FileGroup::source))
            .toList();
    return new Grouping(groups, skipped.stream().distinct().sorted(Skipped.ORDER).toList());
  }

  private static List<Member> withoutCopies(List<Member> jvm, List<Skipped> skipped) {
    List<Member> kept = new ArrayList<>();
    Map<Long, Copy> fullest = new HashMap<>();
    for (Member member : jvm.stream().sorted(BEST_FIRST).toList()) {
      boolean adds = false;
      String original = "";
      for (ChunkMark chunk : member.fingerprint().chunks()) {
        Copy known = fullest.get(chunk.start());
        if (known == null || known.bytes() < chunk.bytes()) {
          fullest.put(chunk.start(), new Copy(chunk.bytes(), member.source()));
          adds = true;
        } else {
          original = known.source();
        }
      }
      if (adds) {
        kept.add(member);
      } else {
        skipped.add(new Skipped(member.source(), "repeats " + original + ", and counts once"));
      }
    }
    kept.sort(
        Comparator.comparingLong((Member each) -> each.fingerprint().chunks().get(0).start())
            .thenComparing(Member::source));
    return kept;
  }

  /** A folder names a JVM only if it has no other's files. */
  private static FileGroup group(List<Member> jvm, Map<String, Integer> jvmsInFolder) {
    List<String> sources = jvm.stream().map(Member::source).toList();
    String name = Objects.requireNonNull(Origin.of(sources, null).source());
    return new FileGroup(
        jvmsInFolder.getOrDefault(name, 0) > 1 ? sources.get(0) : name,
        jvm.stream().map(Member::file).distinct().toList(),
        sources,
        jvm.stream().mapToLong(member -> member.fingerprint().bytes()).sum());
  }
}
