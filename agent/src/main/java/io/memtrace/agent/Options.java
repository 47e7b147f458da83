package io.memtrace.agent;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.scopes.ScopePattern;
import io.memtrace.internal.sites.Sites;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What follows the jar in {@code -javaagent:memtrace-agent.jar=KEY=VALUE,KEY=VALUE}.
 *
 * @param scopes the methods that become scopes
 * @param host the space for host memory, or {@code off}
 * @param buffers the same for direct buffers alone
 * @param cudaOff whether JCuda's calls are left to the program
 * @param cudaNative whether native libraries' CUDA and HIP calls count too
 * @param nvtx whether NVTX ranges become scopes
 * @param nativeOff whether native libraries are left alone
 * @param poolsOff whether Netty's and Arrow's buffers are left alone
 * @param mappedOff whether mapped files are left alone
 * @param jmx whether the ledger is offered as an MXBean
 * @param sites which allocations get a site
 * @param unpack the folder to unpack the native library into
 * @param recording the file, or the folder, for a recording of the whole run
 * @param runFolder where {@code memtrace run} collects the recordings of its JVMs
 * @param copyFolder where {@code memtrace attach} put the agent's jar for this JVM alone
 */
record Options(
    List<ScopePattern> scopes,
    @Nullable String host,
    @Nullable String buffers,
    boolean cudaOff,
    boolean cudaNative,
    boolean nvtx,
    boolean nativeOff,
    boolean poolsOff,
    boolean mappedOff,
    boolean jmx,
    Sites.Mode sites,
    @Nullable String unpack,
    @Nullable String recording,
    @Nullable String runFolder,
    @Nullable String copyFolder) {

  private static final Set<String> SINGLE =
      Set.of("host", "buffers", "unpack", "recording", "run", "copy");
  private static final Set<String> SWITCHES = Set.of("cuda", "native", "pools", "mapped");
  private static final Map<String, Sites.Mode> SITES =
      Map.of("auto", Sites.Mode.AUTO, "all", Sites.Mode.ALL, "off", Sites.Mode.OFF);

  /** The spaces that the agent sets out to count. A GPU's are known only once they are used. */
  List<String> hookedSpaces() {
    List<String> spaces = new ArrayList<>();
    spaces.add(host == null ? "host" : host);
    spaces.addAll(buffers == null ? List.of() : List.of(buffers));
    spaces.removeAll(List.of("off"));
    spaces.addAll(nativeOff ? List.of() : List.of("native:malloc", "native:mmap"));
    spaces.addAll(poolsOff ? List.of() : List.of("pool:netty", "pool:arrow"));
    spaces.addAll(mappedOff ? List.of() : List.of("mapped:file"));
    return spaces;
  }

  /** Hooks cannot be undone, so what a later {@code -javaagent} flag says must be known now. */
  static Options ofAllFlags(@Nullable String text, Instrumentation instrumentation) {
    StringJoiner options = new StringJoiner(",").add(text == null ? "" : text);
    try {
      Method flags =
          JdkInternals.method(instrumentation, "jdk.internal.misc.VM", "getRuntimeArguments");
      // It gives null in a JVM with no flags at all, which only a late start can meet.
      for (String flag : Objects.requireNonNullElse((String[]) flags.invoke(null), new String[0])) {
        int equals = flag.indexOf('=');
        if (flag.startsWith("-javaagent:")
            && equals > 0
            && new File(flag.substring(0, equals)).getName().contains("memtrace-agent")) {
          options.add(flag.substring(equals + 1));
        }
      }
    } catch (ReflectiveOperationException otherJdk) {
      // A later flag that says native=off then gets a notice.
    }
    return parse(options.toString());
  }

  /** A wrong option is reported and left out: it must not keep the program from starting. */
  static Options parse(@Nullable String text) {
    List<ScopePattern> scopes = new ArrayList<>();
    Map<String, String> values = new HashMap<>();
    for (String option : (text == null ? "" : text).split(",", -1)) {
      int equals = option.indexOf('=');
      String key = equals < 0 ? option.strip() : option.substring(0, equals).strip();
      String value = equals < 0 ? "" : option.substring(equals + 1).strip();
      if (key.equals("scope") && ScopePattern.isWellFormed(value)) {
        scopes.add(new ScopePattern(value));
      } else if ((SINGLE.contains(key) && !value.isEmpty())
          || (SWITCHES.contains(key) && value.equals("off"))
          || (key.equals("cuda") && value.equals("native"))
          || ((key.equals("jmx") || key.equals("nvtx")) && value.equals("on"))
          || (key.equals("sites") && SITES.containsKey(value))) {
        values.put(key, value);
      } else if (!option.isBlank()) {
        Notices.once(
            "ignored the agent option '"
                + option
                + "'; the options are scope=CLASS::METHOD, host=SPACE|off, buffers=SPACE|off"
                + ", cuda=off|native, nvtx=on, native=off, pools=off, mapped=off,"
                + " sites=auto|all|off, jmx=on, unpack=FOLDER and recording=FILE,"
                + " with commas between them");
      }
    }
    return new Options(
        scopes,
        values.get("host"),
        values.get("buffers"),
        "off".equals(values.get("cuda")),
        "native".equals(values.get("cuda")),
        values.containsKey("nvtx"),
        values.containsKey("native"),
        values.containsKey("pools"),
        values.containsKey("mapped"),
        values.containsKey("jmx"),
        SITES.getOrDefault(values.getOrDefault("sites", ""), Sites.Mode.AUTO),
        values.get("unpack"),
        values.get("recording"),
        values.get("run"),
        values.get("copy"));
  }
}
