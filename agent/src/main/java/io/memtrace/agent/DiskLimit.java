package io.memtrace.agent;

import io.memtrace.agent.hook.Notices;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a recording from filling the disk, since JFR ends a JVM whose repository it cannot write
 * to. At exit JFR copies the repository to the file, so a recording needs its size twice.
 */
final class DiskLimit {
  private static final long MIB = 1 << 20;

  /** For the events that come between two looks. */
  private static final long FOR_CALLS = 16 * MIB;

  private static final long FOR_TOTALS = 4 * MIB;

  /** Stopping writes a last checkpoint, so with less than this it would end the JVM itself. */
  private static final long FOR_STOPPING = MIB;

  private static final long SHORTEST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  private final Recording recording;
  private final File repository;
  private final File file;
  private final Map<String, String> lightSettings;
  private final @Nullable File mark;
  private boolean light;

  /** The mark is a file to make, empty, if the recording has to be cut back. */
  DiskLimit(
      Recording recording,
      File repository,
      File file,
      Map<String, String> lightSettings,
      @Nullable File mark) {
    this.recording = recording;
    this.repository = repository;
    this.file = file;
    this.lightSettings = lightSettings;
    this.mark = mark;
  }

  /** Throws if the folder that is to hold the repository has no room for any recording. */
  static void requireRoomIn(File folder) throws IOException {
    if (free(folder) < FOR_TOTALS) {
      throw new IOException("the disk of " + folder + " is nearly full");
    }
  }

  /** Cuts the recording back if it must. Returns the milliseconds until it needs another look. */
  long enforce() throws IOException {
    if (recording.getState() != RecordingState.RUNNING) {
      return LONGEST_PAUSE_MILLIS;
    }
    long size = size();
    File disk = file.isFile() && free(file) < free(repository) ? file : repository;
    long free = free(disk);
    if (!light && free < 2 * size + FOR_CALLS) {
      recording.setSettings(lightSettings);
      // Another recording may keep the per-call events on, and this one would get them too.
      recording.setMaxSize(Math.max(1, (size + free - FOR_TOTALS) / 2));
      light = true;
      Notices.once(
          shortage(disk)
              + "from here on the recording has only totals, and no peaks, blocks or stacks");
      if (mark != null) {
        mark.createNewFile();
      }
    }
    if (free < size + FOR_TOTALS && free(repository) >= FOR_STOPPING) {
      recording.setMaxSize(Math.max(1, free - FOR_STOPPING));
      stop(disk);
    }
    // No disk fills faster than a MiB in a millisecond.
    long pause = (free - 2 * size - FOR_CALLS) / MIB;
    return Math.min(Math.max(pause, SHORTEST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
  }

  /**
   * Not while another recording keeps the calls on: this one would pass for exact, and JFR would go
   * on writing anyway.
   */
  private void stop(File disk) {
    for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
      if (type.getName().equals("memtrace.Allocation") && type.isEnabled()) {
        return;
      }
    }
    try (recording) {
      recording.stop();
    }
    Notices.once(shortage(disk) + "the recording ends here, and the program runs on");
  }

  /** The recording's own figure lacks the chunk that is being written. */
  private long size() {
    long size = 0;
    File[] chunks = repository.listFiles();
    for (File chunk : chunks == null ? new File[0] : chunks) {
      size += chunk.length();
    }
    return size;
  }

  /** A folder that is gone, or a file system that tells no size, sets no limit. */
  private static long free(File place) {
    return place.getTotalSpace() == 0 ? Long.MAX_VALUE : place.getUsableSpace();
  }

  private static String shortage(File disk) {
    return "the disk of " + disk.getParent() + " is filling up, so ";
  }
}
