package io.memtrace.junit;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Loads the agent into this JVM, unless it is there. The agent's jar is on the class path too, and
 * a class that was loaded from there would stay apart from the agent. So none is touched before
 * this has succeeded.
 */
final class AgentLoader {
  /** A copy of the library joins the agent only if the agent is there first. */
  public static final class AtStart implements LauncherSessionListener {
    public AtStart() {}

    @Override
    public void launcherSessionOpened(LauncherSession session) {
      if (AgentLoader.class.getResource("/io/memtrace/Memtrace.class") != null) {
        load();
      }
    }
  }

  static final String NOT_STARTED = "the agent could not start, and has said why on standard error";

  private static final String AGENT = "io.memtrace.agent.Agent";
  private static final String SUPPORT = "io.memtrace.agent.testing.TestSupport";

  private static boolean tried;
  private static @Nullable String failure;

  private AgentLoader() {}

  /** Returns why there is no agent to use, or null if there is one. */
  static synchronized @Nullable String load() {
    if (!tried) {
      tried = true;
      failure = tryToLoad();
    }
    return failure;
  }

  private static @Nullable String tryToLoad() {
    if ("false".equalsIgnoreCase(System.getProperty("memtrace.enabled"))) {
      return "-Dmemtrace.enabled=false has turned it off";
    }
    String refusal = find(AGENT, null) == null ? attach() : null;
    if (refusal != null) {
      return refusal;
    }
    if (find(AGENT, null) == null) {
      return NOT_STARTED;
    }
    Class<?> support = find(SUPPORT, null);
    if (support == null) {
      return "the agent that this JVM was started with is too old. Take its -javaagent flag out";
    }
    return find(SUPPORT, AgentLoader.class.getClassLoader()) == support
        ? null
        : "the tests' class loader hides the agent. Have it take io.memtrace.agent.* from its parent";
  }

  private static @Nullable String attach() {
    File jar = agentJar();
    if (jar == null) {
      return "memtrace-agent's jar is not on the class path. Add it, or name it in -javaagent";
    }
    try {
      ByteBuddyAgent.attach(jar, ByteBuddyAgent.ProcessProvider.ForCurrentVm.INSTANCE, "sites=all");
      return null;
    } catch (RuntimeException refused) {
      return "the agent could not be loaded into the running JVM ("
          + refused.getMessage()
          + "). That needs a JDK, -XX:+EnableDynamicAgentLoading, and no -XX:+DisableAttachMechanism."
          + " Or start the tests with -javaagent:"
          + jar;
    }
  }

  private static @Nullable File agentJar() {
    URL entry = AgentLoader.class.getResource("/io/memtrace/agent/Premain.class");
    try {
      return entry != null && entry.openConnection() instanceof JarURLConnection inJar
          ? new File(inJar.getJarFileURL().toURI())
          : null;
    } catch (IOException | URISyntaxException | IllegalArgumentException noFile) {
      return null;
    }
  }

  static @Nullable Class<?> find(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }
}
