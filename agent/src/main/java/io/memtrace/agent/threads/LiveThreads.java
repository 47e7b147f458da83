package io.memtrace.agent.threads;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.hook.OwnThread;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists the live platform threads, with no safepoint, and keeps none of them. */
public final class LiveThreads {
  /**
   * Threads that are alike.
   *
   * @param stack the id of the stack that started them, or 0
   */
  public record Group(String name, int stack) {
    /** The generated methods take tens of milliseconds to link, which would delay the program. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Group group && stack == group.stack && name.equals(group.name);
    }

    @Override
    public int hashCode() {
      return 31 * name.hashCode() + stack;
    }
  }

  private final ThreadGroup root = OwnThread.rootGroup();
  private final ThreadGrouper grouper = new ThreadGrouper();

  /** Read as a field, since a thread's class may override {@code getId}. */
  private @Nullable Field id;

  private List<Group> threads = List.of();
  private Map<Group, Integer> groups = Map.of();

  public LiveThreads(Instrumentation instrumentation) {
    try {
      id = JdkInternals.open(instrumentation, "java.lang.Thread").getDeclaredField("tid");
      id.setAccessible(true);
    } catch (ReflectiveOperationException otherJdk) {
      // No thread then has a stack.
    }
  }

  /** The size of each group. */
  public Map<Group, Integer> read() {
    Thread[] live = new Thread[threads.size() + 64];
    int count;
    while ((count = root.enumerate(live)) == live.length) {
      live = new Thread[2 * live.length];
    }
    List<Group> now = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      now.add(new Group(live[i].getName(), stackOf(live[i])));
    }
    if (!now.equals(threads)) {
      groups = grouper.group(now);
      threads = now;
    }
    return groups;
  }

  /** How many threads the latest reading had. */
  public int count() {
    return threads.size();
  }

  private int stackOf(Thread thread) {
    try {
      return id == null ? 0 : ThreadHooks.stackOf(id.getLong(thread));
    } catch (IllegalAccessException cannotBe) {
      return 0;
    }
  }
}
