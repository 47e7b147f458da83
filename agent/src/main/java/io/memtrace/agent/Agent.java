package io.memtrace.agent;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.agent.arrow.ArrowRewrite;
import io.memtrace.agent.cuda.CudaRewrite;
import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.host.HostHooks;
import io.memtrace.agent.jdk.AllocatorRewrite;
import io.memtrace.agent.jdk.ToolRewrite;
import io.memtrace.agent.jmx.JmxHooks;
import io.memtrace.agent.jmx.JmxRewrite;
import io.memtrace.agent.library.LibraryRewrite;
import io.memtrace.agent.loaders.LoaderCounter;
import io.memtrace.agent.mapped.MappedRewrite;
import io.memtrace.agent.mapped.Mappings;
import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.agent.natives.NativeSpaces;
import io.memtrace.agent.natives.VirtualThreadRewrite;
import io.memtrace.agent.netty.BufferRewrite;
import io.memtrace.agent.netty.NettyRewrite;
import io.memtrace.agent.readings.Readings;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.agent.rewrite.Transformer;
import io.memtrace.agent.scopes.ScopePattern;
import io.memtrace.agent.scopes.ScopeRewrite;
import io.memtrace.agent.status.StatusRewrite;
import io.memtrace.agent.testing.TestSupport;
import io.memtrace.agent.threads.ThreadRewrite;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.ledger.SpaceState;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the agent's parts in place. */
public final class Agent {
  private static final ScopeRewrite SCOPES = new ScopeRewrite();
  private static final CudaRewrite CUDA = new CudaRewrite();
  private static boolean installed;
  private static @Nullable Transformer transformer;

  private Agent() {}

  /**
   * Called once for each {@code -javaagent} flag, as when a build that names the agent runs under
   * {@code memtrace run}. The options add up, and no method is rewritten twice.
   */
  public static void start(@Nullable String text, Instrumentation instrumentation) {
    // Touching JFR takes time, and before JDK 25 it makes the JDK read its security properties
    // before main sets them. But waiting needs a hook in JFR, which a newer JDK may refuse.
    boolean connectsNow =
        LateStart.isLate() || Runtime.version().feature() > 25 || isJfrLoaded(instrumentation);
    Tracker.connectsLater = true;
    // This starts the library, which must not be left to a hook.
    if (!Tracker.isEnabled()) {
      return;
    }
    Options options = Options.parse(text);
    HookThreadState thread = HookThreadState.beginToolWork();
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
        Options all = Options.ofAllFlags(text, instrumentation);
        Sites.start(all.sites());
        SpaceState mappedFiles =
            all.mappedOff() ? null : SHARED.ledger().totalsOnlySpace("mapped:file");
        if (!all.nativeOff()) {
          NativeSpaces.start(
              all.unpack(), mappedFiles, all.nvtx(), all.cudaNative(), instrumentation);
        } else if (all.nvtx() || all.cudaNative()) {
          Notices.once("ignored nvtx=on and cuda=native, which cannot work with native=off");
        }
        Readings.start(new Mappings(mappedFiles), instrumentation);
        if (connectsNow) {
          Readings.connect();
          Tracker.connect();
        }
        install(instrumentation, mappedFiles, all.poolsOff());
        LoaderCounter.install(instrumentation);
        LedgerSnapshot.cover(all.hookedSpaces());
        TestSupport.offer(instrumentation);
      } else if (options.nativeOff() && NativeHooks.isOn()) {
        Notices.once("ignored native=off, since an earlier flag has started the agent");
      }
      if (options.jmx()) {
        JmxHooks.turnOn(instrumentation);
      }
      record(options, instrumentation);
    } finally {
      thread.endToolWork();
      NativeHooks.resume();
    }
  }

  /**
   * Called for each load into a running JVM. If the agent is there already, only scopes and the
   * MXBean are added: its other options cannot change while memory is live.
   */
  public static void startLate(@Nullable String text, Instrumentation instrumentation) {
    if (!installed) {
      LateStart.begin();
    }
    Options options = Options.parse(text);
    if (options.copyFolder() != null) {
      new File(options.copyFolder()).deleteOnExit();
      new File(options.copyFolder(), "memtrace-agent.jar").deleteOnExit();
    }
    if (!installed) {
      SHARED.markLate();
      start(text, instrumentation);
      LateStart.complete();
    } else if (transformer != null) {
      options.scopes().forEach(SCOPES::add);
      if (!options.scopes().isEmpty()) {
        transformer.renew(instrumentation, SCOPES);
      }
      if (options.jmx()) {
        JmxHooks.turnOn(instrumentation);
      }
    }
    if (!options.scopes().isEmpty()) {
      SCOPES.reportUnmatchedSoFar();
    }
  }

  private static void install(
      Instrumentation instrumentation, @Nullable SpaceState mappedFiles, boolean poolsOff) {
    List<Rewrite> rewrites =
        new ArrayList<>(
            List.of(
                new LibraryRewrite(instrumentation),
                new ToolRewrite(),
                new AllocatorRewrite(),
                new NettyRewrite(),
                new MappedRewrite(mappedFiles),
                new ThreadRewrite(),
                new VirtualThreadRewrite(),
                new JmxRewrite(),
                new StatusRewrite(),
                CUDA,
                SCOPES));
    // The last sees a class first, as the library wrote it.
    rewrites.addAll(poolsOff ? List.of() : List.of(new BufferRewrite(), new ArrowRewrite()));
    transformer = new Transformer(rewrites);
    transformer.install(instrumentation);
  }

  private static boolean isJfrLoaded(Instrumentation instrumentation) {
    for (Class<?> type : instrumentation.getInitiatedClasses(null)) {
      if (type.getName().equals("jdk.jfr.FlightRecorder")) {
        return true;
      }
    }
    return false;
  }

  private static void record(Options options, Instrumentation instrumentation) {
    if (options.recording() == null && options.runFolder() == null) {
      return;
    }
    if (LateStart.isLate()) {
      Notices.once("ignored recording=, which is for a JVM's start; use memtrace attach");
      return;
    }
    if (ModuleLayer.boot().findModule("jdk.jfr").isEmpty()) {
      Notices.once("this JVM is not recorded: its runtime lacks the module jdk.jfr");
      return;
    }
    WholeRun.record(options.recording(), options.runFolder(), instrumentation);
  }
}
