package io.memtrace.agent.hook;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells the user what the agent left alone. It uses no logger, which the program may yet set up. A
 * hook never calls it, since printing can block.
 */
public final class Notices {
  /** The program may point {@code System.err} at its output or its log, or have done so already. */
  private static final PrintStream ERR =
      LateStart.isLate()
          ? new PrintStream(
              new FileOutputStream(FileDescriptor.err), true, Charset.defaultCharset())
          : System.err;

  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();
  private static final int MOST = 100;

  private Notices() {}

  /** What has been said so far, in no order. */
  public static List<String> all() {
    return List.copyOf(SAID);
  }

  public static void once(String message) {
    if (SAID.size() < MOST && SAID.add(message)) {
      StringBuilder line = new StringBuilder("memtrace: ");
      for (int i = 0; i < message.length(); i++) {
        char c = message.charAt(i);
        line.append(Character.isISOControl(c) ? '?' : c);
      }
      ERR.println(line);
    }
  }
}
