package io.memtrace.agent.mapped;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.ledger.SpaceState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/**
 * Hooks the JDK's file channel. Each mapping, be it a buffer or a segment, has one of its
 * unmappers, which counts the mapping in the JDK's statistics and in the end unmaps it.
 */
public final class MappedRewrite implements Rewrite {
  private static final String CHANNEL = "sun/nio/ch/FileChannelImpl";
  private static final String UNMAPPER = CHANNEL + "$Unmapper";

  /** The bit of {@code docs/events.md} for a system that is not supported. */
  private static final int NOT_SUPPORTED = 256;

  private static final Map<String, String> METHODS =
      Map.of(
          CHANNEL,
          "mapInternal(Ljava/nio/channels/FileChannel$MapMode;JJIZ)",
          CHANNEL + "$DefaultUnmapper",
          "incrementStats()V",
          CHANNEL + "$SyncUnmapper",
          "incrementStats()V",
          UNMAPPER,
          "unmap()V");

  private final @Nullable SpaceState state;

  /** With null, it changes nothing. */
  public MappedRewrite(@Nullable SpaceState state) {
    this.state = state;
    MappedHooks.reportIn(state == null ? null : new SpaceKey(state.space().label()));
  }

  @Override
  public List<Class<?>> hooks() {
    return List.of(MappedHooks.class, MappedHooks.Mapping.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return state != null && METHODS.containsKey(name);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return new MethodChooser(next) {
      private boolean found;

      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        if (!site.matches(METHODS.getOrDefault(name, ""))) {
          return method;
        }
        found = true;
        return new Call(site, method);
      }

      /** Half a set of hooks would show false leaks, so the space is then given up. */
      @Override
      public void visitEnd() {
        if (!found && state != null) {
          MappedHooks.reportIn(null);
          state.set(NOT_SUPPORTED, 0);
        }
        requireKnown(found || state == null);
        super.visitEnd();
      }
    };
  }

  private static final class Call extends MethodAdvice {
    Call(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onEntry() {
      if (name.equals("incrementStats")) {
        loadAddress();
        loadThis();
        code.getfield(site.owner(), "cap", "J");
        call(MappedHooks.class, "mapped", "(JJ)V");
      } else if (name.equals("unmap")) {
        loadAddress();
        call(MappedHooks.class, "unmapping", "(J)V");
      }
    }

    @Override
    protected void onThrow() {
      if (name.equals("mapInternal")) {
        loadThrown();
        loadArgument(2);
        call(MappedHooks.class, "notMapped", "(Ljava/lang/Throwable;J)V");
      }
    }

    private void loadAddress() {
      loadThis();
      code.invokevirtual(UNMAPPER, "address", "()J", false);
    }
  }
}
