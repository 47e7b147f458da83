package io.memtrace.agent.readings;

import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/** Tells the reading thread when a recording wants a reading. */
final class RecorderHooks implements FlightRecorderListener {
  private final ReadingThread thread;
  private final AtomicBoolean registered = new AtomicBoolean();

  private RecorderHooks(ReadingThread thread) {
    this.thread = thread;
  }

  static void add(ReadingThread thread) {
    FlightRecorder.addListener(new RecorderHooks(thread));
  }

  @Override
  public void recorderInitialized(FlightRecorder recorder) {
    if (registered.compareAndSet(false, true)) {
      Registration.register(thread);
    }
  }

  /**
   * No chunk's hook runs for the start of {@code -XX:StartFlightRecording}. It waits because the
   * first reading initialises classes of the JDK, and the program could fill the heap meanwhile.
   */
  @Override
  public void recordingStateChanged(Recording recording) {
    if (recording.getState() == RecordingState.RUNNING && Registration.isWanted()) {
      thread.requestAndWait(ReadingThread.NEEDED | ReadingThread.NEW_CHUNK);
    }
  }

  /** A class of its own, so that verifying the listener loads no event class. */
  private static final class Registration {
    /** A hook is not told why it runs, so each occasion takes the period of another event. */
    static void register(ReadingThread thread) {
      FlightRecorder.register(MappedFileEvent.class);
      FlightRecorder.register(BreakdownEvent.class);
      FlightRecorder.register(ThreadsEvent.class);
      FlightRecorder.register(ClassLoadersEvent.class);
      FlightRecorder.addPeriodicEvent(
          BreakdownEvent.class, () -> thread.request(ReadingThread.DUE));
      FlightRecorder.addPeriodicEvent(
          ThreadsEvent.class, () -> thread.request(ReadingThread.NEW_CHUNK));
      FlightRecorder.addPeriodicEvent(ClassLoadersEvent.class, () -> chunkEnds(thread));
    }

    static boolean isWanted() {
      return new BreakdownEvent().isEnabled();
    }

    /** JFR's own timer ends a chunk that is full. Any other thread stops or dumps a recording. */
    private static void chunkEnds(ReadingThread thread) {
      try {
        if (!Thread.currentThread().getName().equals("JFR Periodic Tasks")) {
          thread.requestAndWait(ReadingThread.NEEDED);
        }
      } catch (VirtualMachineError noRoom) {
        // JFR would tell of it on the program's standard output.
      }
    }
  }
}
