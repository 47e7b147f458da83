package io.memtrace.analyzer.run;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.process.Polling;
import io.memtrace.analyzer.process.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Where the JVMs of one {@code memtrace run} find the agent, and leave their recordings. */
public final class RunFolder implements AutoCloseable {
  private final Scratch scratch = new Scratch("memtrace-run-");
  private final Path agent = scratch.path().resolve(CarriedAgent.NAME);
  private final Path recordings = scratch.path().resolve("jvms");

  public RunFolder() {
    try (InputStream carried = CarriedAgent.open()) {
      Files.copy(carried, agent);
      // Made as a temporary folder, so that it is private to this user.
      Files.move(Files.createTempDirectory(scratch.path(), null), recordings);
    } catch (IOException failure) {
      throw new DataException("cannot unpack the agent into " + scratch.path(), failure);
    }
    // A JVM that a script starts as another user would refuse to start if it could not read the
    // jar.
    scratch.path().toFile().setExecutable(true, false);
    agent.toFile().setReadable(true, false);
  }

  /** The flag that makes a JVM record into this folder, quoted for {@code JAVA_TOOL_OPTIONS}. */
  public String agentFlag(List<String> agentOptions) {
    if (scratch.path().toString().matches(".*[=,\"].*")) {
      throw new DataException(
          "a JVM cannot take an agent from "
              + scratch.path()
              + ", which has = or , or \" in it. Start memtrace with -Djava.io.tmpdir=ANOTHER_FOLDER");
    }
    List<String> options = new ArrayList<>(agentOptions);
    options.add("run=" + recordings);
    String flag = "-javaagent:" + agent + "=" + String.join(",", options);
    return flag.matches("[^\\s']*") ? flag : '"' + flag + '"';
  }

  /** A signal ends a script at once, while the JVMs under it still write their recordings. */
  public void awaitJvms() {
    Polling.until(() -> jvms().stream().noneMatch(RecordedJvm::isRunning));
  }

  /** The JVMs that began a recording, in order of their start. */
  public List<RecordedJvm> jvms() {
    List<RecordedJvm> jvms = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(recordings, "memtrace-*-*.jfr")) {
      files.forEach(file -> jvms.add(RecordedJvm.of(file)));
    } catch (IOException failure) {
      throw new DataException("cannot read the recordings in " + recordings, failure);
    }
    jvms.sort(Comparator.comparing(RecordedJvm::started));
    return jvms;
  }

  public Path recordings() {
    return recordings;
  }

  /** Leaves the folder in place. */
  public void keep() {
    scratch.keep();
  }

  @Override
  public void close() {
    scratch.close();
  }
}
