package io.memtrace.agent;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.hook.HostHooks;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.rewrite.CudaRewrite;
import io.memtrace.agent.rewrite.HostRewrite;
import io.memtrace.agent.rewrite.LibraryRewrite;
import io.memtrace.agent.rewrite.ScopePattern;
import io.memtrace.agent.rewrite.ScopeRewrite;
import io.memtrace.agent.rewrite.Transformer;
import io.memtrace.internal.context.Tracker;
import java.lang.instrument.Instrumentation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the agent's parts in place. */
public final class Agent {
  private static final ScopeRewrite SCOPES = new ScopeRewrite();
  private static final CudaRewrite CUDA = new CudaRewrite();
  private static boolean installed;

  private Agent() {}

  /**
   * Called once for each {@code -javaagent} flag, as when a build that names the agent runs under
   * {@code memtrace run}. The options add up, and no method is rewritten twice.
   */
  public static void start(@Nullable String text, Instrumentation instrumentation) {
    if ("false".equalsIgnoreCase(System.getProperty("memtrace.enabled"))) {
      return;
    }
    Options options = Options.parse(text);
    HookThreadState caller = HookThreadState.current();
    boolean outermost = caller.enter();
    try {
      for (ScopePattern pattern : options.scopes()) {
        SCOPES.add(pattern);
      }
      HostHooks.choose(options.host(), options.buffers());
      if (options.cudaOff()) {
        CUDA.turnOff();
      }
      if (!installed) {
        installed = true;
        install(instrumentation);
      }
      record(options, instrumentation);
    } finally {
      caller.leave(outermost);
    }
  }

  private static void install(Instrumentation instrumentation) {
    // The library connects to JFR at its first call. In a hook, JFR's locks might be held already.
    Tracker.capture();
    new Transformer(List.of(new LibraryRewrite(), new HostRewrite(), CUDA, SCOPES))
        .install(instrumentation);
  }

  private static void record(Options options, Instrumentation instrumentation) {
    if (options.recording() == null && options.runFolder() == null) {
      return;
    }
    if (ModuleLayer.boot().findModule("jdk.jfr").isEmpty()) {
      Notices.once("this JVM is not recorded: its runtime lacks the module jdk.jfr");
      return;
    }
    WholeRun.record(options.recording(), options.runFolder(), instrumentation);
  }
}
