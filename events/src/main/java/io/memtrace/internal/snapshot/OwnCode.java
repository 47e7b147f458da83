package io.memtrace.internal.snapshot;

import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the program's own frame in a stack, as the analyzer does without {@code --own}. */
final class OwnCode {
  /** memtrace's own frames, and those that the JVM generated to make a call. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "io\\.memtrace\\.([^.]+\\.[^.]+|(internal|agent|cuda)\\..+)"
              + "|.*\\$\\$Lambda[$./].*"
              + "|java\\.lang\\.invoke\\.(LambdaForm\\$|\\w+\\$Holder\\.).*");

  private static final List<String> KNOWN = knownLibraries();
  private static final String NONE = "";

  /** Both are bounded, as the stacks and the frames are. */
  private static final Map<Stack, String> SITES = new ConcurrentHashMap<>();

  private static final Map<String, Boolean> IS_OWN = new ConcurrentHashMap<>();

  private OwnCode() {}

  static List<String> frames(Stack stack) {
    return Sites.STACKS.framesOf(stack).stream()
        .filter(frame -> !LEFT_OUT.matcher(frame).matches())
        .toList();
  }

  /** For example {@code Exporter.handle:41}. */
  static @Nullable String site(Stack stack) {
    String site = SITES.computeIfAbsent(stack, OwnCode::findSite);
    return site.isEmpty() ? null : site;
  }

  private static String findSite(Stack stack) {
    for (String frame : Sites.STACKS.framesOf(stack)) {
      if (IS_OWN.computeIfAbsent(frame, OwnCode::isOwn)) {
        return frame.substring(frame.lastIndexOf('.', frame.lastIndexOf('.') - 1) + 1);
      }
    }
    return NONE;
  }

  private static boolean isOwn(String frame) {
    return !frame.startsWith("(")
        && KNOWN.stream().noneMatch("^".concat(frame)::contains)
        && !LEFT_OUT.matcher(frame).matches();
  }

  private static List<String> knownLibraries() {
    try (InputStream in = OwnCode.class.getResourceAsStream("known-libraries.txt")) {
      String text = new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
      return Pattern.compile("\\s+")
          .splitAsStream(text.replaceAll("#.*", "").strip())
          .map(name -> name + ".")
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
