package io.memtrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A JVM that stays up, so that rivals can take turns far shorter than a JVM's start. */
final class Worker implements AutoCloseable {
  private final Process process;
  private final Writer requests;
  private final BufferedReader answers;

  Worker(List<String> command) throws IOException {
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    requests = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
  }

  double ask(String request) throws IOException {
    send(request);
    return answer();
  }

  void send(String request) throws IOException {
    requests.write(request + "\n");
    requests.flush();
  }

  /** The next line that is a number. Tools may print others. */
  double answer() throws IOException {
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.matches("[\\d.E-]+")) {
        return Double.parseDouble(line);
      }
    }
    throw new IOException("the program ended without an answer");
  }

  @Override
  public void close() throws IOException {
    requests.close();
    process.onExit().join();
  }
}
