package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.fleet.Skipped;
import io.memtrace.analyzer.fleet.Summaries;
import io.memtrace.analyzer.input.Folders;
import io.memtrace.analyzer.input.Inputs;
import io.memtrace.analyzer.process.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files that the user named for a fleet. Each is read twice, so a pipe is copied to disk. */
public final class FleetFiles implements AutoCloseable {
  private final Map<String, Path> byName = new TreeMap<>();
  private final List<Skipped> unlisted = new ArrayList<>();
  private @Nullable Scratch pipes;

  /** An earlier report at {@code output} is no input, although it may lie in a folder of them. */
  public FleetFiles(List<Path> inputs, InputStream standardInput, @Nullable Path output) {
    for (Path input : inputs.stream().distinct().toList()) {
      Inputs.requireName(input.toString());
      try {
        add(input, standardInput);
      } catch (IOException e) {
        unlisted.add(new Skipped(input.toString(), DataException.reason(e)));
      }
    }
    if (output != null && !inputs.contains(output) && !Inputs.mayHoldRecording(output)) {
      Path report = output.toAbsolutePath().normalize();
      byName.values().removeIf(file -> file.toAbsolutePath().normalize().equals(report));
    }
  }

  /** Each file under the name that reports are to call it. */
  public Map<String, Path> byName() {
    return byName;
  }

  /** What is missing, or is a folder that gave no file. */
  public Summaries unlisted() {
    return Summaries.ofSkipped(unlisted);
  }

  @Override
  public void close() {
    if (pipes != null) {
      pipes.close();
    }
  }

  private void add(Path input, InputStream standardInput) throws IOException {
    String name = input.toString();
    if (name.equals(Inputs.STANDARD_INPUT)) {
      copy("standard input", standardInput);
      return;
    }
    BasicFileAttributes kind = Files.readAttributes(input, BasicFileAttributes.class);
    if (kind.isRegularFile()) {
      byName.put(name, input);
    } else if (kind.isDirectory()) {
      int known = unlisted.size();
      List<Path> files = Folders.filesIn(input, problem -> unlisted.add(Skipped.of(problem)));
      files.forEach(file -> byName.put(file.toString(), file));
      if (files.isEmpty() && unlisted.size() == known) {
        unlisted.add(new Skipped(name, "has no JFR recording in it"));
      }
    } else {
      try (InputStream pipe = Files.newInputStream(input)) {
        copy(name, pipe);
      }
    }
  }

  private void copy(String name, InputStream pipe) throws IOException {
    if (pipes == null) {
      pipes = new Scratch("memtrace-fleet");
    }
    Path copy = pipes.path().resolve("pipe-" + byName.size());
    // A pipe that failed has left a part under this name.
    Files.copy(pipe, copy, StandardCopyOption.REPLACE_EXISTING);
    byName.put(name, copy);
  }
}
