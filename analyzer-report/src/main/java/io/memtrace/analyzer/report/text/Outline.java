package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the largest paths that fit a number of rows, and draws them as a tree. */
final class Outline {
  private static final int DEEPEST_INDENT = 12;
  private static final int FRAMES_KEPT = 3;

  /** A line of the tree. One without a path stands for what was folded. */
  record Row(String text, @Nullable PathFigures path) {}

  private final Predicate<PathFigures> relevant;
  private final Comparator<PathFigures> order;

  private final SiteNodes sites;
  private final OwnCode own;
  private final boolean unfolded;
  private final BitSet chosen = new BitSet();
  final List<Row> rows = new ArrayList<>();
  boolean folded;

  /**
   * A path that is {@code negligible} is counted among the folded, even if there is room for it.
   */
  Outline(
      ProcessFigures process,
      String space,
      Predicate<PathFigures> relevant,
      Predicate<PathFigures> negligible,
      Comparator<PathFigures> order,
      int most) {
    this.unfolded = most == Integer.MAX_VALUE;
    this.sites = new SiteNodes(process, space);
    this.own = process.own();
    this.relevant = unfolded ? relevant : relevant.and(path -> sites.isWorthShowing(path.node()));
    this.order = order;
    List<PathFigures> roots = process.roots();
    Queue<PathFigures> waiting = new PriorityQueue<>(order.thenComparingInt(PathFigures::index));
    waiting.addAll(sorted(roots));
    for (int left = most; left > 0 && !waiting.isEmpty(); left--) {
      PathFigures next = waiting.remove();
      if (unfolded || !negligible.test(next)) {
        chosen.set(next.index());
        waiting.addAll(sorted(last(chain(next)).children()));
      }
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

  /** Of a chain of frames, the innermost leads, and the program's next ones follow it. */
  private List<String> frames(List<PathFigures> chain) {
    List<String> methods = chain.stream().map(PathFigures::label).toList();
    if (unfolded) {
      return methods.stream().map(method -> "at " + Text.label(method)).toList();
    }
    Site site = sites.at(last(chain).node());
    int lead = site != null || own.indexIn(methods) < 0 ? methods.size() - 1 : own.indexIn(methods);
    List<String> labels = new ArrayList<>();
    labels.add(
        "at " + (site != null ? SiteText.name(site) : Text.label(Frames.brief(methods.get(lead)))));
    for (int i = lead - 1; i >= 0; i--) {
      String method = methods.get(i);
      if ((own.isOwn(method) && labels.size() < FRAMES_KEPT) || Frames.isMark(method)) {
        labels.add("  from " + Text.label(Frames.brief(method)));
      }
    }
    folded |= labels.size() < methods.size() || !last(chain).children().isEmpty();
    return labels;
  }

  private List<PathFigures> sorted(List<PathFigures> paths) {
    return paths.stream().filter(relevant).sorted(order).toList();
  }

  private static PathFigures last(List<PathFigures> paths) {
    return paths.get(paths.size() - 1);
  }
}
