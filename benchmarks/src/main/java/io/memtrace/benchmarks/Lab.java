package io.memtrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One JDK to start programs on, and a folder for their recordings. */
final class Lab implements AutoCloseable {
  /** How a program ended. {@code output} has both of its streams. */
  record Run(int status, String output, double seconds) {
    /** The number that the first group of a pattern finds in the output. */
    double find(String pattern) {
      Matcher matcher = Pattern.compile(pattern).matcher(succeeded().output);
      if (!matcher.find()) {
        throw new IllegalStateException("no " + pattern + " in: " + output);
      }
      return Double.parseDouble(matcher.group(1));
    }

    Run succeeded() {
      if (status != 0) {
        throw new IllegalStateException("exit status " + status + ": " + output);
      }
      return this;
    }
  }

  static final String AGENT = "-javaagent:agent/target/memtrace-agent.jar";

  /** The first touch of a page is slow in a virtual machine, and is no part of a call. */
  static final List<String> TOUCHED_HEAP = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

  private final Path home;
  private final Path folder;

  Lab(Path home) throws IOException {
    this.home = home;
    this.folder = Files.createTempDirectory("memtrace-benchmarks");
  }

  static String hardware() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    Matcher model =
        Pattern.compile("model name\\s*: (.*)")
            .matcher(Files.exists(info) ? Files.readString(info) : "");
    return "%s cores of %s, %s %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            model.find() ? model.group(1) : "an unknown processor",
            System.getProperty("os.name"),
            System.getProperty("os.arch"));
  }

  /** The flag that records a whole run with one of the project's settings files. */
  static String recording(String settings, Path file) {
    return "-XX:StartFlightRecording:maxsize=0,settings=settings/"
        + settings
        + ".jfc,filename="
        + file;
  }

  String jdkName() throws IOException {
    Properties release = new Properties();
    try (Reader in = Files.newBufferedReader(home.resolve("release"))) {
      release.load(in);
    }
    return "JDK " + release.getProperty("JAVA_VERSION", "?").replace("\"", "");
  }

  Path home() {
    return home;
  }

  String java() {
    return home.resolve("bin/java").toString();
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  /** Runs a class of this module or of the samples. */
  Run program(List<String> flags, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    return run(withMain(flags, main), arguments);
  }

  /** Starts a class of this module that answers requests until it is closed. */
  Worker worker(List<String> own, Class<?> main, Object... arguments) throws IOException {
    List<String> flags = new ArrayList<>(TOUCHED_HEAP);
    flags.add("--enable-native-access=ALL-UNNAMED");
    flags.addAll(own);
    return new Worker(command(withMain(flags, main), arguments));
  }

  /** Runs the command's jar with a heap of so many MiB, and no other flag. */
  Run memtrace(int heap, Object... arguments) throws IOException, InterruptedException {
    return run(List.of("-Xmx" + heap + "m", "-jar", "analyzer-cli/target/memtrace.jar"), arguments);
  }

  /** Runs a launcher that finds its Java by {@code JAVA_HOME}. */
  Run script(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("JAVA_HOME", home.toString());
    return run(builder);
  }

  /** The seconds that a whole, exact analysis takes in a heap of 256 MiB. */
  double analyze(Path recording) throws IOException, InterruptedException {
    return memtrace(256, "analyze", recording, "--strict").succeeded().seconds();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  private static List<String> withMain(List<String> flags, Class<?> main) {
    List<String> words = new ArrayList<>(flags);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return words;
  }

  private List<String> command(List<String> words, Object[] arguments) {
    List<String> command = new ArrayList<>(List.of(java()));
    command.addAll(words);
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return command;
  }

  private Run run(List<String> words, Object[] arguments) throws IOException, InterruptedException {
    return run(new ProcessBuilder(command(words, arguments)));
  }

  static Run run(ProcessBuilder builder) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output, (System.nanoTime() - start) / 1e9);
  }
}
