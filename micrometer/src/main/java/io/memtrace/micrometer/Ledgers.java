package io.memtrace.micrometer;

import io.memtrace.internal.snapshot.PlainSnapshot;
import io.memtrace.micrometer.Series.Kind;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the agent's ledger, or without one the library's. An agent that is loaded later does not
 * take the library's ledger over, so both are read from then on.
 */
final class Ledgers implements Supplier<Map<Series, Long>> {
  private static final String IN_AGENT =
      "io.memtrace.agent.shaded.memtrace.internal.snapshot.PlainSnapshot";

  private static final int HOLDERS_PER_SPACE = 10;
  private static final int HOLDERS = 50;
  private static final int LONGEST_PATH = 200;

  private @Nullable IntFunction<List<Map<String, Object>>> agent = findAgent();
  private final @Nullable PlainSnapshot library = agent == null ? new PlainSnapshot() : null;

  @Override
  public synchronized Map<Series, Long> get() {
    agent = agent == null ? findAgent() : agent;
    List<Map<String, Object>> spaces = new ArrayList<>();
    spaces.addAll(agent == null ? List.of() : agent.apply(HOLDERS_PER_SPACE));
    spaces.addAll(library == null ? List.of() : library.apply(HOLDERS_PER_SPACE));
    Map<Series, Long> values = new HashMap<>();
    for (Map<String, Object> space : spaces) {
      values.merge(new Series(Kind.LIVE, tagsOf(space)), get(space, "live"), Long::sum);
      values.merge(new Series(Kind.ALLOCATED, tagsOf(space)), get(space, "allocated"), Long::sum);
      values.merge(new Series(Kind.FAILED, tagsOf(space)), get(space, "failed"), Long::sum);
    }
    addHolders(spaces, values);
    return values;
  }

  /** The spaces take turns, so that a GPU's gigabytes do not crowd out the others. */
  private static void addHolders(List<Map<String, Object>> spaces, Map<Series, Long> values) {
    int most = values.size() + HOLDERS;
    for (int rank = 0; rank < HOLDERS_PER_SPACE; rank++) {
      for (Map<String, Object> space : spaces) {
        List<Map<String, Object>> holders = get(space, "holders");
        if (rank < holders.size() && values.size() < most) {
          Map<String, Object> holder = holders.get(rank);
          String site = get(holder, "site");
          Tags tags = tagsOf(space).and("path", cut(get(holder, "path")), "site", named(site));
          values.merge(new Series(Kind.HOLDER, tags), get(holder, "live"), Long::sum);
        }
      }
    }
  }

  private static Tags tagsOf(Map<String, Object> space) {
    String name = get(space, "name");
    return Tags.of("space", name);
  }

  /** Some monitoring systems refuse an empty tag. */
  private static String named(String site) {
    return site.isEmpty() ? "(none)" : site;
  }

  /** The innermost labels say most. */
  private static String cut(String path) {
    return path.codePointCount(0, path.length()) <= LONGEST_PATH
        ? path
        : "..." + path.substring(path.offsetByCodePoints(path.length(), 3 - LONGEST_PATH));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // PlainSnapshot fixes the types.
  private static <T> T get(Map<String, Object> map, String key) {
    return (T) Objects.requireNonNull(map.get(key));
  }

  @SuppressWarnings("unchecked")
  private static @Nullable IntFunction<List<Map<String, Object>>> findAgent() {
    try {
      return Class.forName(IN_AGENT, true, null)
          .asSubclass(IntFunction.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException none) {
      return null;
    }
  }
}
