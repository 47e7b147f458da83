package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the largest paths that fit a number of rows, and draws them as a tree. */
final class Outline {
  private static final int DEEPEST_INDENT = 12;
  private static final int FRAMES_KEPT = 3;

  private static final Pattern PACKAGE = Pattern.compile("^([^.]+\\.)+(?=[^.]+\\.[^.]+$)");

  /** A line of the tree. One without a path stands for what was folded. */
  record Row(String text, @Nullable PathFigures path) {}

  private final Predicate<PathFigures> relevant;
  private final Comparator<PathFigures> order;
  private final boolean unfolded;
  private final BitSet chosen = new BitSet();
  final List<Row> rows = new ArrayList<>();
  boolean folded;

  Outline(
      List<PathFigures> roots,
      Predicate<PathFigures> relevant,
      Comparator<PathFigures> order,
      int most) {
    this.relevant = relevant;
    this.order = order;
    this.unfolded = most == Integer.MAX_VALUE;
    Queue<PathFigures> waiting = new PriorityQueue<>(order.thenComparingInt(PathFigures::index));
    waiting.addAll(sorted(roots));
    for (int left = most; left > 0 && !waiting.isEmpty(); left--) {
      PathFigures next = waiting.remove();
      chosen.set(next.index());
      waiting.addAll(sorted(last(chain(next)).children()));
    }
    draw(sorted(roots), "", 0);
  }

  private void draw(List<PathFigures> siblings, String indent, int depth) {
    List<PathFigures> shown = siblings.stream().filter(path -> chosen.get(path.index())).toList();
    int hidden = siblings.size() - shown.size();
    for (PathFigures path : shown) {
      boolean isLast = hidden == 0 && path.index() == last(shown).index();
      String branch = depth == 0 ? "" : isLast ? "└ " : "├ ";
      String below = depth == 0 || depth > DEEPEST_INDENT ? "" : isLast ? "  " : "│ ";
      String level = depth > DEEPEST_INDENT ? "[" + (depth + 1) + "] " : "";
      List<PathFigures> chain = chain(path);
      List<String> labels =
          path.node().isFrame() ? frames(chain) : List.of(Text.label(path.label()));
      rows.add(new Row(indent + branch + level + labels.get(0), path));
      labels.stream().skip(1).forEach(label -> rows.add(new Row(indent + below + label, null)));
      draw(sorted(last(chain).children()), indent + below, depth + 1);
    }
    if (hidden > 0) {
      folded = true;
      rows.add(
          new Row(indent + (depth == 0 ? "" : "└ ") + "… " + Units.count(hidden) + " more", null));
    }
  }

  /** A path alone, or a frame with those below it that have the very same figures. */
  private List<PathFigures> chain(PathFigures first) {
    List<PathFigures> chain = new ArrayList<>(List.of(first));
    while (first.node().isFrame()) {
      List<PathFigures> below = sorted(last(chain).children());
      if (below.size() != 1 || order.compare(first, below.get(0)) != 0) {
        break;
      }
      chain.add(below.get(0));
    }
    return chain;
  }

  /** Of a chain of frames, the program's last few say most, with the JDK method that they call. */
  private List<String> frames(List<PathFigures> chain) {
    List<String> methods = chain.stream().map(PathFigures::label).toList();
    if (unfolded) {
      return methods.stream().map(method -> "at " + Text.label(method)).toList();
    }
    int end = methods.size();
    while (end > 1 && isPlatform(methods.get(end - 1)) && isPlatform(methods.get(end - 2))) {
      end--;
    }
    int start = Math.max(0, end - FRAMES_KEPT);
    folded |= start > 0 || end < methods.size();
    List<String> labels = new ArrayList<>();
    for (String method : methods.subList(start, end)) {
      String skipped = labels.isEmpty() && start > 0 ? "… " : "";
      labels.add(skipped + "at " + Text.label(PACKAGE.matcher(method).replaceFirst("")));
    }
    return labels;
  }

  /** The JDK's frames say how memory was allocated, and the first one outside them by whom. */
  static boolean isPlatform(String method) {
    return Stream.of("java.", "jdk.", "sun.").anyMatch(method::startsWith);
  }

  private List<PathFigures> sorted(List<PathFigures> paths) {
    return paths.stream().filter(relevant).sorted(order).toList();
  }

  private static PathFigures last(List<PathFigures> paths) {
    return paths.get(paths.size() - 1);
  }
}
