package io.memtrace.system.live;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Installed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A shell script in a pseudo-terminal, whose screen a test can read. It has a server of its own.
 */
final class Tmux implements AutoCloseable {
  private final List<String> tmux;

  /** The script has the arguments as {@code "$@"}. */
  Tmux(Path folder, int columns, int rows, String script, List<String> arguments) {
    String socket = folder.resolve("tmux").toString();
    tmux = List.of(Installed.require("tmux"), "-u", "-f", "/dev/null", "-S", socket);
    List<String> command =
        new ArrayList<>(List.of("new-session", "-d", "-x" + columns, "-y" + rows));
    command.addAll(List.of("sh", "-c", script, "sh"));
    command.addAll(arguments);
    run(command.toArray(String[]::new));
  }

  /** By its name in tmux, such as {@code Enter} or {@code C-c}. */
  void press(String key) {
    run("send-keys", key);
  }

  void resize(int columns, int rows) {
    run("resize-window", "-x" + columns, "-y" + rows);
  }

  /** One of tmux's variables, such as {@code alternate_on}. */
  String state(String name) {
    return run("display-message", "-p", "#{" + name + "}").strip();
  }

  /** Waits until the screen matches a pattern, in which a dot stays on its line. Returns it. */
  String await(String pattern) {
    Predicate<String> shows = Pattern.compile(pattern).asPredicate();
    String[] screen = {""};
    try {
      Child.await(
          pattern,
          () -> {
            screen[0] = run("capture-pane", "-p");
            return shows.test(screen[0]);
          });
    } catch (AssertionError late) {
      throw new AssertionError("the screen lacks " + pattern + ":\n" + screen[0], late);
    }
    return screen[0];
  }

  @Override
  public void close() {
    run("kill-server");
  }

  private String run(String... words) {
    List<String> command = new ArrayList<>(tmux);
    command.addAll(List.of(words));
    return Child.run(command).expect(0).out();
  }
}
