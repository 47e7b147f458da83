package io.memtrace.benchmarks.programs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import one.jfr.JfrReader;
import one.jfr.event.Event;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.flightrecorder.CouldNotLoadRecordingException;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/** Reads a recording with another project's reader, and only counts. Arguments: reader, file. */
public final class PeerReader {
  /** {@code JfrReader} leaves the fields to its caller. This reads those that all events share. */
  public static final class Common extends Event {
    final long number;
    final long path;

    public Common(JfrReader reader) {
      super(startSkippingDuration(reader), reader.getVarint(), reader.getVarint());
      number = reader.getVarlong();
      path = reader.getVarlong();
    }

    private static long startSkippingDuration(JfrReader reader) {
      long start = reader.getVarlong();
      reader.getVarlong();
      return start;
    }
  }

  private PeerReader() {}

  public static void main(String[] arguments) throws IOException, CouldNotLoadRecordingException {
    long events =
        switch (arguments[0]) {
          case "jdk" -> withJdk(arguments[1]);
          case "jmc" -> withJmc(arguments[1]);
          default -> withAsyncProfiler(arguments[1]);
        };
    System.out.println(events + " events");
  }

  private static long withJdk(String file) throws IOException {
    long events = 0;
    try (RecordingFile recording = new RecordingFile(Path.of(file))) {
      for (; recording.hasMoreEvents(); events++) {
        recording.readEvent();
      }
    }
    return events;
  }

  private static long withJmc(String file) throws IOException, CouldNotLoadRecordingException {
    return JfrLoaderToolkit.loadEvents(new File(file)).stream()
        .mapToLong(IItemIterable::getItemCount)
        .sum();
  }

  private static long withAsyncProfiler(String file) throws IOException {
    long events = 0;
    try (JfrReader reader = new JfrReader(file)) {
      reader.stopAtNewChunk = true;
      while (reader.hasMoreChunks()) {
        for (String name : new String[] {"ScopeBegin", "ScopeEnd", "Allocation", "Free"}) {
          reader.registerEvent("memtrace." + name, Common.class);
        }
        for (Event event = reader.readEvent(); event != null; event = reader.readEvent()) {
          events += event instanceof Common common && common.number > 0 && common.path > 0 ? 1 : 0;
        }
      }
    }
    return events;
  }
}
