package io.memtrace.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.memtrace.analyzer.DataException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A running JVM that takes {@code jcmd}'s commands. It is left with no open port. */
final class AttachedJvm {
  /** Only the end of the name, since the agent and some programs relocate the library. */
  private static final Pattern LIBRARY =
      Pattern.compile("\\.internal\\.(bridge|tracking)\\.Tracker/");

  private final long pid;
  private final VirtualMachine machine;

  private AttachedJvm(long pid, VirtualMachine machine) {
    this.pid = pid;
    this.machine = machine;
  }

  static AttachedJvm of(long pid) {
    AttachChecks.check(pid);
    try {
      return new AttachedJvm(pid, VirtualMachine.attach(Long.toString(pid)));
    } catch (AttachNotSupportedException | IOException refused) {
      throw new DataException(
          "cannot attach to process "
              + pid
              + ": "
              + refused.getMessage()
              + ". It may have been started with -XX:+DisableAttachMechanism");
    }
  }

  /** Looks at the loaded classes, so that JFR is not started in a JVM that has nothing to tell. */
  boolean usesMemtrace() throws IOException {
    return LIBRARY.matcher(execute("VM.class_hierarchy")).find();
  }

  /** What the agent says of itself: null without one, and empty if the JVM's heap is full. */
  @Nullable String agentStatus() throws IOException {
    return machine.getAgentProperties().getProperty("memtrace.status");
  }

  Properties systemProperties() throws IOException {
    return machine.getSystemProperties();
  }

  void loadAgent(Path jar, String options) throws IOException {
    try {
      machine.loadAgent(jar.toString(), options);
    } catch (AgentLoadException | AgentInitializationException refused) {
      throw new DataException(
          "process "
              + pid
              + " did not load the agent: "
              + refused.getMessage()
              + ". Its standard error may say more. Restart it with -javaagent:memtrace-agent.jar");
    }
  }

  static DataException noAnswer(long pid, IOException failure) {
    return new DataException("process " + pid + " did not answer", failure);
  }

  /** Runs a command, and returns what it printed. The jar's manifest opens the way to it. */
  String execute(String command) throws IOException {
    try (InputStream reply =
        (InputStream)
            Class.forName("sun.tools.attach.HotSpotVirtualMachine")
                .getMethod("executeJCmd", String.class)
                .invoke(machine, command)) {
      // Not readAllBytes: this stream mistakes any offset but 0, and cuts a long reply or throws.
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      reply.transferTo(text);
      return text.toString(UTF_8);
    } catch (InvocationTargetException failure) {
      throw new IOException(
          failure.getCause() == null ? null : failure.getCause().getMessage(), failure);
    } catch (ReflectiveOperationException hidden) {
      throw new DataException(
          "cannot send commands to process "
              + pid
              + ": start memtrace with java -jar, on a HotSpot JDK");
    }
  }
}
