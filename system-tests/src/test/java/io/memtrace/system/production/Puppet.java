package io.memtrace.system.production;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;

/** A program that does what a {@link Driver} tells it, a line at a time. */
public final class Puppet {
  /** What each round of "churn" and "busy" allocates and frees again. */
  static final long ROUND_BYTES = 1009;

  private final Map<String, Recording> recordings = new HashMap<>();
  private final Map<String, Allocation> held = new HashMap<>();
  private final Map<String, Scope> open = new HashMap<>();
  private final List<Thread> workers = new ArrayList<>();

  private Puppet() {}

  public static void main(String[] arguments) throws Exception {
    Puppet puppet = new Puppet();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int done = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      puppet.obey(line.split("\t", -1));
      System.out.println("done " + ++done + ".");
    }
  }

  private void obey(String[] words) throws Exception {
    String name = words.length > 1 ? words[1] : "";
    switch (words[0]) {
      case "hold" -> {
        try (Scope scope = Memtrace.scope(name)) {
          held.put(name, Memtrace.allocated(Space.HOST, Long.parseLong(words[2])));
        }
      }
      case "free" -> held.remove(name).release();
      case "copy" -> Memtrace.copied(Direction.HOST_TO_DEVICE, Long.parseLong(name));
      case "begin" -> open.put(name, Memtrace.begin(name));
      case "end" -> open.remove(name).close();
      case "churn" -> churn(name, Long.parseLong(words[2]));
      case "busy" -> busy(Integer.parseInt(name), Long.parseLong(words[2]));
      case "calm" -> calm();
      case "start" -> start(name, words.length > 2 ? words[2] : "");
      case "enable" -> recordings.get(name).enable("memtrace." + words[2]);
      case "disable" -> recordings.get(name).disable("memtrace." + words[2]);
      case "period" -> recordings.get(name).enable("memtrace.Balance").with("period", words[2]);
      case "dump" -> recordings.get(name).dump(Path.of(words[2]));
      case "stop" -> stop(name, Path.of(words[2]));
      case "rotate" -> rotate();
      case "pause" -> Thread.sleep(30);
      case "await" -> await(name);
      case "exhaust" -> System.out.println(new long[1 << 28].length);
      default -> throw new IllegalArgumentException(words[0]);
    }
  }

  private static void churn(String label, long rounds) {
    for (long round = 0; round < rounds; round++) {
      try (Scope scope = Memtrace.scope(label)) {
        Memtrace.allocated(Space.HOST, ROUND_BYTES).release();
      }
    }
  }

  /** Threads that churn under "busy" until they are calmed, and pause after every 16 rounds. */
  private void busy(int threads, long pauseNanos) {
    for (int i = 0; i < threads; i++) {
      Thread worker =
          new Thread(
              () -> {
                while (!Thread.interrupted()) {
                  churn("busy", 16);
                  LockSupport.parkNanos(pauseNanos);
                }
              });
      worker.setDaemon(true);
      worker.start();
      workers.add(worker);
    }
  }

  private void calm() throws InterruptedException {
    workers.forEach(Thread::interrupt);
    for (Thread worker : workers) {
      worker.join();
    }
    workers.clear();
  }

  private void start(String name, String settings) throws Exception {
    Recording recording =
        settings.endsWith(".jfc")
            ? new Recording(Configuration.create(Path.of(settings)))
            : new Recording();
    recording.setToDisk(!settings.equals("disk=false"));
    recording.start();
    recordings.put(name, recording);
  }

  private void stop(String name, Path file) throws Exception {
    try (Recording recording = recordings.remove(name)) {
      if (recording.isToDisk()) {
        recording.stop();
      }
      recording.dump(file);
    }
  }

  /** Ends the chunk, and the short one after it. */
  private static void rotate() {
    try (Recording brief = new Recording()) {
      brief.start();
    }
  }

  /** Returns once a new event of this type, and so all that came before it, is on disk. */
  private static void await(String type) throws Exception {
    CountDownLatch seen = new CountDownLatch(1);
    try (EventStream stream = EventStream.openRepository()) {
      stream.setStartTime(Instant.now());
      stream.onEvent("memtrace." + type, event -> seen.countDown());
      stream.startAsync();
      seen.await();
    }
  }
}
