package io.memtrace.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Measures rivals in turn, round after round, so that a slow spell of the machine hits all. */
final class Rounds {
  /** One rival's measurements, round by round. */
  record Series(List<Double> values) {
    double median() {
      return values.stream().sorted().toList().get(values.size() / 2);
    }

    double mean() {
      return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    /** Each value less the other rival's of the same round. */
    Series minus(Series other) {
      return new Series(
          IntStream.range(0, values.size())
              .mapToObj(round -> values.get(round) - other.values.get(round))
              .toList());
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
    return values.stream().map(Series::new).toList();
  }

  static List<Double> medians(int rounds, List<Callable<Double>> rivals) throws Exception {
    return of(rounds, rivals).stream().map(Series::median).toList();
  }
}
