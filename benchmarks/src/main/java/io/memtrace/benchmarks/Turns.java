package io.memtrace.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Has one program, under each of several tools, answer a request in turns of some milliseconds. A
 * JVM keeps its luck with addresses and with the compiler for as long as it lives, so the turns are
 * spread over several sets of JVMs.
 *
 * @param warmUp the request that each JVM gets first. It must be long enough to use up the burst in
 *     which the agent walks the stack of every allocation
 */
record Turns(int sets, String warmUp, int turns, String request) {
  /** Starts the program with a tool's flags. */
  interface Program {
    Worker start(List<String> tool) throws IOException;
  }

  /** Each tool's answers, set after set. */
  List<Rounds.Series> of(Program program, List<List<String>> tools) throws Exception {
    List<List<Double>> all = new ArrayList<>();
    tools.forEach(tool -> all.add(new ArrayList<>()));
    for (int set = 0; set < sets; set++) {
      List<Worker> workers = new ArrayList<>();
      try {
        // Each set has another order, so that no tool always follows the same one.
        for (int i = 0; i < tools.size(); i++) {
          workers.add(program.start(tools.get((set + i) % tools.size())));
          workers.get(i).send(warmUp);
        }
        for (Worker worker : workers) {
          worker.answer();
        }
        List<Rounds.Series> measured = Rounds.of(turns, workers.stream().map(this::turn).toList());
        for (int i = 0; i < tools.size(); i++) {
          all.get((set + i) % tools.size()).addAll(measured.get(i).values());
        }
      } finally {
        for (Worker worker : workers) {
          worker.close();
        }
      }
    }
    return all.stream().map(Rounds.Series::new).toList();
  }

  private Callable<Double> turn(Worker worker) {
    return () -> worker.ask(request);
  }
}
