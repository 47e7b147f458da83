package io.memtrace.samples.service;

import java.util.Iterator;
import java.util.List;

/** The command line. A rate of 0 is as fast as the threads can go. */
record Options(long requests, long warmUp, long rate, int threads, boolean fixed) {
  static final String USAGE =
      """
      usage: Service [--requests N] [--rate PER_SECOND] [--threads N] [--warm-up N] [--fixed]
        --requests  how many to serve (20000)
        --rate      how many arrive each second (as many as the threads can take)
        --threads   the size of the thread pool (4)
        --warm-up   how many to serve before those, left out of the printed times (0)
        --fixed     run without the leak""";

  static Options parse(String[] arguments) {
    long requests = 20_000;
    long warmUp = 0;
    long rate = 0;
    long threads = 4;
    boolean fixed = false;
    for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
      String option = rest.next();
      switch (option) {
        case "--requests" -> requests = number(option, rest, 1);
        case "--warm-up" -> warmUp = number(option, rest, 0);
        case "--rate" -> rate = number(option, rest, 0);
        case "--threads" -> threads = number(option, rest, 1);
        case "--fixed" -> fixed = true;
        default -> throw new IllegalArgumentException("unknown option " + option);
      }
    }
    return new Options(requests, warmUp, rate, (int) threads, fixed);
  }

  private static long number(String option, Iterator<String> rest, long least) {
    String text = rest.hasNext() ? rest.next() : "";
    if (!text.matches("[0-9]{1,9}") || Long.parseLong(text) < least) {
      throw new IllegalArgumentException(option + " takes a whole number from " + least);
    }
    return Long.parseLong(text);
  }
}
