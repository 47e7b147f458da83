package io.memtrace.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Measures rivals in turn, round after round, so that a slow spell of the machine hits all. */
final class Rounds {
  /** One rival's measurements, in rising order. */
  record Series(List<Double> values) {
    double median() {
      return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }

    double lowest() {
      return values.get(0);
    }
  }

  private Rounds() {}

  static List<Series> of(int rounds, List<Callable<Double>> rivals) throws Exception {
    List<List<Double>> values = new ArrayList<>();
    rivals.forEach(rival -> values.add(new ArrayList<>()));
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < rivals.size(); i++) {
        values.get(i).add(rivals.get(i).call());
      }
    }
    return values.stream().map(each -> new Series(each.stream().sorted().toList())).toList();
  }

  static List<Double> medians(int rounds, List<Callable<Double>> rivals) throws Exception {
    return of(rounds, rivals).stream().map(Series::median).toList();
  }
}
