package io.memtrace.agent.jdk;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.internal.guard.Guard;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Makes the JDK tell {@link ToolHooks} when a thread runs a class transformer or JFR's commands.
 */
public final class ToolRewrite implements Rewrite {
  /** Every Java agent's transformers are called from here. */
  private static final String TRANSFORMERS = "sun/instrument/TransformerManager";

  /** Whoever starts JFR comes through here. */
  private static final String RECORDER = "jdk/jfr/FlightRecorder";

  /** The commands are those of {@code jcmd}, and of {@code -XX:StartFlightRecording}. */
  private static final Map<String, List<String>> METHODS =
      Map.of(
          TRANSFORMERS,
          List.of("transform("),
          RECORDER,
          List.of("getFlightRecorder("),
          "jdk/jfr/internal/dcmd/AbstractDCmd",
          List.of("execute(Ljava/lang/String;"));

  @Override
  public List<Class<?>> hooks() {
    return List.of(ToolHooks.class, ToolHooks.Interruption.class, Guard.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return METHODS.containsKey(name);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return new MethodChooser(next) {
      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        for (String start : METHODS.getOrDefault(name, List.of())) {
          if (site.matches(start)) {
            return new Marked(name.equals(TRANSFORMERS) ? "Transformer" : "Recorder", site, method);
          }
        }
        return method;
      }
    };
  }

  private static final class Marked extends MethodAdvice {
    private final String tool;

    Marked(String tool, MethodSite site, MethodVisitor next) {
      super(site, next);
      this.tool = tool;
    }

    @Override
    protected void onEntry() {
      call(ToolHooks.class, "enter".concat(tool), "()Ljava/lang/Object;");
      storeState();
      if (site.owner().equals(RECORDER)) {
        call(ToolHooks.class, "recorderWanted", "()V");
      }
    }

    @Override
    protected void onReturn() {
      loadState();
      call(ToolHooks.class, "leave".concat(tool), "(Ljava/lang/Object;)V");
    }

    @Override
    protected void onThrow() {
      onReturn();
    }

    /** Or else the thread would count as inside a transformer for good, and open no more scopes. */
    @Override
    protected void onExitFailed() {
      if (site.owner().equals(TRANSFORMERS)) {
        loadOfInterruption("guard", Type.getDescriptor(Guard.class));
        loadOfInterruption("depth", "I");
        code.putfield(Type.getInternalName(Guard.class), "transforming", "I");
      }
    }

    private void loadOfInterruption(String field, String descriptor) {
      Type interruption = Type.getType(ToolHooks.Interruption.class);
      loadState();
      code.checkcast(interruption);
      code.getfield(interruption.getInternalName(), field, descriptor);
    }
  }
}
