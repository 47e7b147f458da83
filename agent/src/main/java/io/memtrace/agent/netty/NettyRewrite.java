package io.memtrace.agent.netty;

import io.memtrace.agent.host.HostRewrite;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Netty's own {@code malloc}, which it uses on newer JDKs with native access enabled. */
public final class NettyRewrite extends HostRewrite {
  /** Only the end of the name, since many libraries carry a relocated Netty. */
  private static final String LINKER = "/util/internal/CleanerJava24Linker";

  @Override
  protected @Nullable Map<String, Role> methodsOf(String name) {
    return name.endsWith(LINKER)
        ? Map.of("malloc(I)J", Role.ALLOCATE_BY_MALLOC, "free(J)V", Role.FREE)
        : null;
  }
}
