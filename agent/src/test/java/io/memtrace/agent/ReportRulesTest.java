package io.memtrace.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.agent.arrow.ArrowHooks;
import io.memtrace.agent.host.HostHooks;
import io.memtrace.agent.jdk.ToolHooks;
import io.memtrace.agent.mapped.MappedHooks;
import io.memtrace.agent.natives.NativeEvents;
import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.agent.netty.BufferHooks;
import io.memtrace.agent.netty.HandlerCalls;
import io.memtrace.agent.pool.PoolSpace;
import io.memtrace.agent.scopes.ScopeHooks;
import io.memtrace.agent.testing.TestHooks;
import io.memtrace.agent.threads.ThreadHooks;
import io.memtrace.agent.walks.QuickWalk;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Follows every call from the hooks, and finds what could unmount a thread or link a class. */
class ReportRulesTest {
  private static final String INTERNAL = "io/memtrace/internal/";

  /** All that a report may call in the JDK. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "java/lang/(Object|String(Builder)?|StackTraceElement|Integer|Long|Math|ThreadLocal|Record|\\w+Error|\\w+Exception)\\..*"
              + "|java/lang/System\\.(arraycopy|nanoTime|identityHashCode)"
              + "|java/lang/(Class\\.(getName|isInstance)|invoke/VarHandle\\.get|ref/WeakReference\\..*)"
              + "|java/lang/Thread\\.(currentThread|getId|getName|isAlive|onSpinWait)"
              + "|java/util/(ArrayList|List|Objects|Arrays|function/LongSupplier)\\..*"
              + "|java/util/concurrent/atomic/Atomic(Integer|Long)(FieldUpdater)?\\..*"
              + "|java/lang/Throwable\\.getMessage"
              + "|java/lang/Class\\.getName"
              + "|java/io/RandomAccessFile\\.(seek|read)"
              + "|jdk/jfr/Event(Type)?\\..*");

  /** Not followed, each for its reason. */
  private static final Map<String, String> EXEMPT =
      Map.of(
          INTERNAL + "bridge/Misuse.log",
          "no hook passes a null or logs a misuse",
          INTERNAL + "bridge/Tracker.isEnabled",
          "the library has started before any hook runs",
          "io/memtrace/agent/jdk/ToolHooks.recorderWanted",
          "it is part of JFR's start, not a report",
          INTERNAL + "guard/SpinLock.yieldCore",
          "only platform threads call it",
          INTERNAL + "sites/ThrowableWalk$Trace.here",
          "no other thread has the copy whose monitor it takes");

  /** The classes behind the interfaces that a report calls. */
  private static final List<String> IMPLEMENTATIONS =
      List.of(
          "bridge/TrafficCounters",
          "context/Block",
          "context/EnteredFrame",
          "jfr/JfrJournal",
          "jfr/ReadSpan",
          "jfr/TimedSpan",
          "journal/SequencedLedger",
          "probe/ProcStatusProbe",
          "sites/SiteAccount",
          "sites/Stack",
          "sites/StackFrame",
          "sites/ThrowableWalk");

  @Test
  void noHookReachesAMonitorALambdaOrAnyOtherPartOfTheJdk() throws IOException {
    assertThat(
            breaches(
                HostHooks.class,
                ArrowHooks.class,
                BufferHooks.class,
                HandlerCalls.class,
                PoolSpace.class,
                ToolHooks.class,
                ScopeHooks.class,
                NativeEvents.class,
                NativeHooks.class,
                QuickWalk.class,
                MappedHooks.class,
                TestHooks.class,
                ThreadHooks.class))
        .isEmpty();
  }

  @Test
  void theSearchFindsEachKindOfBreach() throws IOException {
    assertThat(breaches(Careless.class))
        .map(breach -> breach.substring(breach.indexOf(' ') + 1))
        .containsExactlyInAnyOrder(
            "takes a monitor", "links a call site", "calls java/util/Map.put");
  }

  static final class Careless {
    private Careless() {}

    public static Runnable hook(Map<Object, Object> map) {
      return indirectly(map);
    }

    private static synchronized Runnable indirectly(Map<Object, Object> map) {
      map.put(map, map);
      return () -> {};
    }
  }

  private static List<String> breaches(Class<?>... hooks) throws IOException {
    Deque<MethodInsnNode> calls = new ArrayDeque<>();
    for (Class<?> type : hooks) {
      String owner = Type.getInternalName(type);
      read(owner).methods.stream()
          .filter(method -> (method.access & Opcodes.ACC_PUBLIC) != 0)
          .forEach(method -> calls.add(new MethodInsnNode(0, owner, method.name, method.desc)));
    }
    Set<String> seen = new HashSet<>(EXEMPT.keySet());
    List<String> breaches = new ArrayList<>();
    for (MethodInsnNode call = calls.poll(); call != null; call = calls.poll()) {
      String where = call.owner + "." + call.name;
      if (seen.contains(where) || !seen.add(where + call.desc)) {
        continue;
      }
      for (MethodNode method : targets(call)) {
        if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
          breaches.add(where + " takes a monitor");
        }
        for (AbstractInsnNode instruction : method.instructions) {
          if (instruction.getOpcode() == Opcodes.MONITORENTER) {
            breaches.add(where + " takes a monitor");
          } else if (instruction.getOpcode() == Opcodes.INVOKEDYNAMIC) {
            breaches.add(where + " links a call site");
          } else if (instruction instanceof MethodInsnNode next && !next.owner.startsWith("[")) {
            if (next.owner.startsWith("io/memtrace/")) {
              calls.add(next);
            } else if (!ALLOWED.matcher(next.owner + "." + next.name).matches()) {
              breaches.add(where + " calls " + next.owner + "." + next.name);
            }
          }
        }
      }
    }
    return breaches;
  }

  /** The method that a call names, also if it is inherited, and those that may stand in for it. */
  private static List<MethodNode> targets(MethodInsnNode call) throws IOException {
    List<ClassNode> types = new ArrayList<>();
    for (String name = call.owner; name.startsWith("io/memtrace/"); name = read(name).superName) {
      types.add(read(name));
    }
    for (String name : IMPLEMENTATIONS) {
      ClassNode type = read(INTERNAL + name);
      boolean isSpan = call.owner.endsWith("$Span") && name.endsWith("Span");
      if (isSpan || type.interfaces.contains(call.owner) || type.superName.equals(call.owner)) {
        types.add(type);
      }
    }
    return types.stream()
        .flatMap(type -> type.methods.stream())
        .filter(method -> method.name.equals(call.name) && method.desc.equals(call.desc))
        .toList();
  }

  private static ClassNode read(String name) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(name).accept(type, 0);
    return type;
  }
}
