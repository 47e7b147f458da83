package io.memtrace.agent.natives;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.agent.cuda.NativeCalls;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.walks.NativeStacks;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.ledger.SpaceState;
import java.lang.instrument.Instrumentation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts {@code native:malloc} and {@code native:mmap}, or says why they cannot be tracked. */
public final class NativeSpaces {
  private NativeSpaces() {}

  /**
   * Call it once, before the library connects to JFR. It leaves the thread's hooks paused.
   *
   * @param mappedFiles the space for the libraries' mappings of files, unless those are left out
   * @param nvtx whether the libraries' NVTX ranges become scopes
   * @param cuda whether their CUDA and HIP calls count
   */
  public static void start(
      @Nullable String unpackInto,
      @Nullable SpaceState mappedFiles,
      boolean nvtx,
      boolean cuda,
      Instrumentation instrumentation) {
    List<SpaceState> spaces =
        List.of(
            SHARED.ledger().totalsOnlySpace("native:malloc"),
            SHARED.ledger().totalsOnlySpace("native:mmap"));
    try {
      NativeLibrary.load(unpackInto, instrumentation);
      if (cuda) {
        NativeCalls.prepare();
      }
      if (nvtx) {
        NativeEvents.hideNvtxFromChildren();
      }
      if (!NativeTracker.start(mappedFiles != null)) {
        throw new Unavailable(Unavailable.NOT_LOADED, "its library cannot start in this process");
      }
      NativeHooks.turnOn();
      NativeHooks.pause();
      // A checkpoint may first need these when the heap is full.
      Preload.own(
          "ledger", "Account$Balance Ledger$Contents Ledger$Listing Library LibraryAccount");
      NativeStacks stacks = NativeStacks.start();
      NativeTotals totals =
          new NativeTotals(
              mappedFiles == null ? spaces : List.of(spaces.get(0), spaces.get(1), mappedFiles),
              stacks);
      totals.link();
      SHARED.attach(totals);
      if (nvtx || cuda) {
        NativeEvents.start(nvtx);
      }
      NativeWatcher.start(stacks);
    } catch (Unavailable unavailable) {
      Notices.once("native memory is not tracked: " + unavailable.getMessage());
      if (nvtx || cuda) {
        Notices.once("ignored nvtx=on and cuda=native, which need that too");
      }
      for (SpaceState space : spaces) {
        space.set(unavailable.fault, 0);
      }
    }
  }
}
