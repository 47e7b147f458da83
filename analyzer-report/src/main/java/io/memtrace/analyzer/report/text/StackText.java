package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** One call stack for a person: the program's own frames first, with the others folded. */
final class StackText {
  private static final int OWN_FRAMES = 6;
  private static final int FRAMES_WITHOUT_OWN = 4;

  private StackText() {}

  /** Returns whether it left frames out. With {@code all}, it has each one, innermost first. */
  static boolean print(Site site, boolean all, Page page) {
    List<String> frames = new ArrayList<>(site.stack().frames());
    Predicate<String> own = site.own().within(frames);
    Collections.reverse(frames);
    boolean hasOwn = frames.stream().anyMatch(own);
    List<String> shown =
        all
            ? frames
            : frames.stream()
                .filter(hasOwn ? own : frame -> true)
                .limit(hasOwn ? OWN_FRAMES : FRAMES_WITHOUT_OWN)
                .toList();
    int room = all ? Integer.MAX_VALUE : page.style().width() - "  from ".length();
    for (int i = 0; i < shown.size(); i++) {
      page.line((i == 0 ? "  at   " : "  from ") + Text.cutStart(Text.visible(shown.get(i)), room));
    }
    if (shown.size() < frames.size()) {
      String through = hasOwn && site.through() != null ? "through " + site.through() + "; " : "";
      String cut = site.stack().isCut() ? "; the stack is (truncated)" : "";
      page.line(
          page.style()
              .faint(
                  Text.cut(
                      "  ("
                          + Text.visible(through)
                          + Units.count(frames.size() - shown.size(), "frame")
                          + " folded"
                          + cut
                          + ")",
                      page.style().width())));
    }
    return shown.size() < frames.size();
  }
}
