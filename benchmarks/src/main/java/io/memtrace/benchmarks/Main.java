package io.memtrace.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the chosen sections on each JDK, from the project's root, and prints one Markdown table. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, Section> sections = new LinkedHashMap<>();
    sections.put("netty", new Overhead("netty", "Netty echo server"));
    sections.put("rocksdb", new Overhead("rocksdb", "RocksDB"));
    sections.put("rocksdb-unlogged", new Overhead("rocksdb-unlogged", "RocksDB with no log"));
    sections.put("arrow", new Overhead("arrow", "Arrow pipeline"));
    sections.put("agent-service", new Overhead("service", "Sample service"));
    sections.put("agent-start", new AgentStart());
    sections.put("long-run", new LongRun());
    sections.put("calls", new CallCosts());
    sections.put("first-call", new FirstCallCost());
    sections.put("service", new ServiceCost());
    sections.put("agent", new AgentCost());
    sections.put("sites", new SiteCost());
    sections.put("snapshot", new SnapshotCost());
    sections.put("pools", new PoolCost());
    sections.put("native", new NativeCost());
    sections.put("analyze", AnalyzeSpeed.SHORT);
    sections.put("scale", AnalyzeSpeed.LONG);
    sections.put("light", new LightRecordings());
    sections.put("shapes", new AnalyzeShapes());
    sections.put("fleet", new FleetScale());
    sections.put("spark", new SparkSpeed());
    sections.put("rate", new LosslessRate());

    List<Path> homes = new ArrayList<>();
    List<String> chosen = new ArrayList<>();
    for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.equals("--jdk") && rest.hasNext()) {
        homes.add(Path.of(rest.next()));
      } else if (sections.containsKey(word)) {
        chosen.add(word);
      } else {
        System.err.println("usage: benchmarks/run [--jdk HOME]... " + sections.keySet());
        System.exit(2);
      }
    }
    if (homes.isEmpty()) {
      homes.add(Path.of(System.getProperty("java.home")));
    }
    if (!chosen.isEmpty()) {
      sections.keySet().retainAll(chosen);
    }

    Results results = new Results();
    try {
      for (Path home : homes) {
        try (Lab lab = new Lab(home)) {
          results.addColumn(lab.jdkName());
          for (Map.Entry<String, Section> section : sections.entrySet()) {
            System.err.println("Measuring " + section.getKey() + " on " + lab.jdkName());
            section.getValue().measure(lab, results);
          }
        }
      }
    } finally {
      System.out.println(results.markdown());
      System.out.println(Lab.hardware());
    }
  }
}
