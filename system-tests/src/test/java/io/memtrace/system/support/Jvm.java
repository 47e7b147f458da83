package io.memtrace.system.support;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Builds the command for a real child JVM, on the JDK that runs the tests. */
public final class Jvm {
  /** Most children end before the optimizing compiler would pay for itself. */
  static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private final String mainClass;
  private final List<String> classPath = new ArrayList<>();
  private final List<String> flags = new ArrayList<>(List.of(QUICK_START));
  private final List<String> arguments = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();

  private Jvm(Class<?> main) {
    mainClass = main.getName();
    classPath.add(locationOf(main).toString());
  }

  /** A program with the library on its class path. */
  public static Jvm of(Class<?> main) {
    return withoutLibrary(main).classPath(locationOf(io.memtrace.Memtrace.class));
  }

  /** A program with only its own jar or folder on its class path. */
  public static Jvm withoutLibrary(Class<?> main) {
    return new Jvm(main);
  }

  /** A tool of this JDK, such as {@code jcmd}, with its arguments. */
  public static List<String> tool(String name, Object... arguments) {
    Path tool = Path.of(System.getProperty("java.home"), "bin", name);
    return Stream.concat(Stream.of(tool), Stream.of(arguments)).map(String::valueOf).toList();
  }

  /** The jar or folder that a class comes from. */
  public static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  /** A file of the checkout. */
  public static Path projectFile(String path) {
    return Path.of(System.getProperty("project.root")).resolve(path).normalize();
  }

  /** The option of a recording that chooses one of memtrace's settings files. */
  public static String settings(String name) {
    return "settings=" + projectFile("settings/" + name + ".jfc");
  }

  /** The flag that makes an agent of a class on the class path, with these manifest attributes. */
  public static String agentOf(Class<?> premain, Path folder, String... abilities)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", premain.getName());
    Stream.of(abilities).forEach(name -> manifest.getMainAttributes().putValue(name, "true"));
    Path jar = folder.resolve(premain.getSimpleName() + ".jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return "-javaagent:" + jar;
  }

  public Jvm classPath(Path... entries) {
    Stream.of(entries).map(Path::toString).forEach(classPath::add);
    return this;
  }

  public Jvm flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Compiles as in production, for a program that runs long or races its threads. */
  public Jvm optimized() {
    flags.remove(QUICK_START);
    return this;
  }

  /** Records the whole run, with options such as {@code settings=profile}. */
  public Jvm recording(Path file, String... options) {
    String all =
        String.join(",", Stream.concat(Stream.of("filename=" + file), Stream.of(options)).toList());
    return flags("-Xlog:jfr+startup=off", "-XX:StartFlightRecording:" + all);
  }

  public Jvm arguments(Object... more) {
    Stream.of(more).map(String::valueOf).forEach(arguments::add);
    return this;
  }

  public Jvm environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public List<String> command() {
    List<String> command = new ArrayList<>(tool("java"));
    command.addAll(flags);
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), mainClass));
    command.addAll(arguments);
    return command;
  }

  public Child start() {
    return Child.start(command(), environment);
  }

  public Outcome run() {
    try (Child child = start()) {
      return child.finish();
    }
  }
}
