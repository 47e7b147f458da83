package io.memtrace.internal.jfr;

import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.journal.SequencedLedger;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the recorder to start, and only then registers the events: registering them earlier
 * would start it, at some 200 ms and 15 MB. It holds no lock of its own while it calls JFR.
 */
public final class RecorderConnection implements FlightRecorderListener {
  private final SequencedLedger sequenced;
  private final long startedMillis;
  private final AtomicBoolean connected = new AtomicBoolean();
  private volatile @Nullable BlockReadings readings;

  private RecorderConnection(SequencedLedger sequenced, long startedMillis) {
    this.startedMillis = startedMillis;
    this.sequenced = sequenced;
  }

  public static void open(SequencedLedger sequenced, long startedMillis) {
    FlightRecorder.addListener(new RecorderConnection(sequenced, startedMillis));
  }

  @Override
  public void recorderInitialized(FlightRecorder recorder) {
    if (connected.compareAndSet(false, true)) {
      readings = Registration.register(sequenced, startedMillis);
    }
  }

  @Override
  public void recordingStateChanged(Recording recording) {
    BlockReadings current = readings;
    if (current != null && recording.getState() == RecordingState.RUNNING) {
      current.recordingStarted();
    }
  }

  /** A class of its own, so that verifying the listener loads no event class. */
  private static final class Registration {
    static BlockReadings register(SequencedLedger sequenced, long startedMillis) {
      List<Class<? extends Event>> events =
          List.of(
              ScopeBeginEvent.class,
              ScopeEndEvent.class,
              AllocationEvent.class,
              AllocationFailedEvent.class,
              FreeEvent.class,
              FreeFailedEvent.class,
              CopyEvent.class,
              NameEvent.class,
              BalanceEvent.class,
              PathBalanceEvent.class,
              LibraryBalanceEvent.class,
              SpaceBalanceEvent.class,
              SiteBalanceEvent.class,
              CheckpointEvent.class,
              ReadingEvent.class);
      events.forEach(FlightRecorder::register);

      preload();
      Identity identity = Identity.claim(startedMillis);
      BlockReadings readings = new BlockReadings();
      JfrJournal journal = new JfrJournal(identity, readings);
      Checkpoints checkpoints = new Checkpoints(sequenced, journal, identity, readings);
      sequenced.attach(journal);
      // A hook is not told why it runs, so each occasion needs an event type of its own.
      // The closing one comes first, so that no chunk gets an opening checkpoint alone.
      FlightRecorder.addPeriodicEvent(PathBalanceEvent.class, guarded(checkpoints::writeClosing));
      FlightRecorder.addPeriodicEvent(CheckpointEvent.class, guarded(checkpoints::writeOpening));
      FlightRecorder.addPeriodicEvent(BalanceEvent.class, guarded(checkpoints::writeChanges));
      if (sequenced.ledger().hasRowsWithoutEvents()) {
        FlightRecorder.addPeriodicEvent(SpaceBalanceEvent.class, guarded(checkpoints::writeTotals));
      }
      FlightRecorder.addPeriodicEvent(
          ReadingEvent.class,
          guarded(
              () -> {
                checkpoints.writeLosses();
                readings.sample(identity);
              }));
      // Inside a running recording, the chunk's opening hook has been and gone.
      guarded(checkpoints::writeOpening).run();
      return readings;
    }

    /** What writing an event loads on first use, in any of the JDKs. */
    private static void preload() {
      Preload.own("jfr", "Balances BlockReadings$1 BlocksSetting ReadSpan TimedSpan");
      Preload.own(
          "ledger",
          "Account$Balance Ledger$Contents Ledger$Listing Library LibraryAccount SpaceState");
      Preload.own("journal", "TotalsSource");
      Preload.own("sites", "SiteAccount Stack StackFrame");
      Preload.own("probe", "DeviceProbe$Usage ReadingBudget$Turn");
      Preload.classes(
          Event.class,
          "jdk.jfr.internal",
          "Bits EventWriter EventWriterFactory StringPool event.EventWriter"
              + " consumer.StringParser$Encoding");
    }

    /**
     * A periodic hook takes the ledger's locks, so it runs inside the guard too. If it threw, JFR
     * would say so on the program's standard output.
     */
    private static Runnable guarded(Runnable hook) {
      return () -> {
        try {
          ThreadContext thread = ThreadContext.current();
          boolean busy = thread.busy;
          thread.busy = true;
          try {
            hook.run();
          } finally {
            thread.busy = busy;
          }
        } catch (VirtualMachineError noRoom) {
          // A reading is simply absent, and a checkpoint counts its own loss.
        }
      };
    }
  }
}
