package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.input.Inputs;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.recording.Fingerprint;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Whose chunks one file has, and what in it cannot be used. It holds nothing of the file. */
public record FileSurvey(List<Member> members, List<Skipped> skipped) implements Serializable {
  /**
   * A plain recording: a whole file, or an entry of an archive.
   *
   * @param file the name of the file that holds it
   * @param source its own name, which for an entry is like "all.zip!pod-1.jfr"
   */
  public record Member(String file, String source, Fingerprint fingerprint)
      implements Serializable {}

  /** Reads the file at {@code path}, which reports are to call {@code source}. It never fails. */
  public static FileSurvey of(String source, Path path) {
    List<Member> members = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    List<Skipped> skipped = new ArrayList<>();
    Inputs inputs =
        new Inputs(
            plain -> {
              try {
                members.add(new Member(source, plain.name(), Fingerprint.of(plain, problems)));
                MappedInput.released(plain.channel().size());
              } catch (RuntimeException e) {
                skipped.add(Skipped.after(plain.name(), e));
              }
            });
    try {
      inputs.addAs(source, path);
    } catch (RuntimeException | InternalError e) {
      skipped.add(Skipped.after(source, e));
    }
    problems.addAll(inputs.problems());
    members.removeIf(member -> member.fingerprint().chunks().isEmpty());
    // Damage beside usable chunks becomes a warning of their process.
    Set<String> accountedFor = new HashSet<>();
    members.forEach(member -> accountedFor.add(member.source()));
    skipped.forEach(each -> accountedFor.add(each.source()));
    for (Problem problem : problems) {
      if (accountedFor.add(problem.source())) {
        skipped.add(Skipped.of(problem));
      }
    }
    return new FileSurvey(List.copyOf(members), List.copyOf(skipped));
  }
}
