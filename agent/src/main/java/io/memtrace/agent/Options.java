package io.memtrace.agent;

import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.scopes.ScopePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What follows the jar in {@code -javaagent:memtrace-agent.jar=KEY=VALUE,KEY=VALUE}.
 *
 * @param scopes the methods that become scopes
 * @param host the space for host memory, or {@code off}
 * @param buffers the same for direct buffers alone
 * @param cudaOff whether JCuda's calls are left to the program
 * @param nativeOff whether native libraries are left alone
 * @param unpack the folder to unpack the native library into
 * @param recording the file, or the folder, for a recording of the whole run
 * @param runFolder where {@code memtrace run} collects the recordings of its JVMs
 */
record Options(
    List<ScopePattern> scopes,
    @Nullable String host,
    @Nullable String buffers,
    boolean cudaOff,
    boolean nativeOff,
    @Nullable String unpack,
    @Nullable String recording,
    @Nullable String runFolder) {

  private static final Set<String> SINGLE = Set.of("host", "buffers", "unpack", "recording", "run");
  private static final Set<String> SWITCHES = Set.of("cuda", "native");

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
          || (SWITCHES.contains(key) && value.equals("off"))) {
        values.put(key, value);
      } else if (!option.isBlank()) {
        Notices.once(
            "ignored the agent option '"
                + option
                + "'; the options are scope=CLASS::METHOD, host=SPACE|off, buffers=SPACE|off"
                + ", cuda=off, native=off, unpack=FOLDER and recording=FILE, with commas between them");
      }
    }
    return new Options(
        scopes,
        values.get("host"),
        values.get("buffers"),
        values.containsKey("cuda"),
        values.containsKey("native"),
        values.get("unpack"),
        values.get("recording"),
        values.get("run"));
  }
}
