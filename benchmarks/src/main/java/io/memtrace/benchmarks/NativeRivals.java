package io.memtrace.benchmarks;

import io.memtrace.benchmarks.programs.NativeWork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs {@link NativeWork} under each of several tools, in turns of some milliseconds. */
final class NativeRivals {
  /** Enough to use up the burst in which the agent walks the stack of every allocation. */
  private static final int WARM_UP_TURNS = 50;

  private final Lab lab;
  private final Path loops;

  NativeRivals(Lab lab) throws IOException, InterruptedException {
    this.lab = lab;
    this.loops = lab.file("libloops.so");
    Path headers = Path.of(System.getProperty("java.home"), "include");
    List<String> command =
        new ArrayList<>(List.of("c++", "-O2", "-fno-builtin", "-shared", "-fPIC", "-o" + loops));
    command.addAll(List.of("-I" + headers, "-I" + headers.resolve("linux")));
    command.add("benchmarks/src/main/cpp/loops.cpp");
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IOException("failed: " + String.join(" ", command));
    }
  }

  Worker start(List<String> tool) throws IOException {
    List<String> flags = new ArrayList<>(Lab.TOUCHED_HEAP);
    flags.add("--enable-native-access=ALL-UNNAMED");
    flags.addAll(tool);
    return lab.worker(flags, NativeWork.class, loops, lab.file(""));
  }

  /**
   * Each tool's answers to a request, turn by turn. A JVM keeps its luck with addresses for as long
   * as it lives, so the turns are spread over several sets of JVMs.
   */
  List<Rounds.Series> turns(String request, int sets, int turns, List<List<String>> tools)
      throws Exception {
    List<List<Double>> all = new ArrayList<>();
    tools.forEach(tool -> all.add(new ArrayList<>()));
    for (int set = 0; set < sets; set++) {
      List<Worker> workers = new ArrayList<>();
      try {
        List<Callable<Double>> rivals = new ArrayList<>();
        for (List<String> tool : tools) {
          Worker worker = start(tool);
          workers.add(worker);
          rivals.add(() -> worker.ask(request));
        }
        Rounds.of(WARM_UP_TURNS, rivals);
        List<Rounds.Series> measured = Rounds.of(turns, rivals);
        for (int i = 0; i < tools.size(); i++) {
          all.get(i).addAll(measured.get(i).values());
        }
      } finally {
        for (Worker worker : workers) {
          worker.close();
        }
      }
    }
    return all.stream().map(Rounds.Series::new).toList();
  }
}
