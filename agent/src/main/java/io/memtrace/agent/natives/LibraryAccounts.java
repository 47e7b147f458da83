package io.memtrace.agent.natives;

import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Library;
import io.memtrace.internal.ledger.LibraryAccount;
import io.memtrace.internal.ledger.SpaceState;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ledger's accounts of the libraries, by the C library's ids, and their resident parts. */
final class LibraryAccounts {
  /** The readings take at most half a percent of a core. */
  private static final int PAUSE_PER_READING = 200;

  /** A reading that is this quick is also taken out of turn, for a whole checkpoint. */
  private static final long QUICK_READING_NANOS = 50_000_000;

  private final Ledger ledger;
  private final List<SpaceState> spaces;
  private final @Nullable Library[] libraries = new Library[NativeTracker.LIBRARIES];
  private final @Nullable LibraryAccount[][] accounts =
      new LibraryAccount[NativeTracker.SPACES][NativeTracker.LIBRARIES];
  private long lastReading = System.nanoTime();
  private long readingNanos;

  LibraryAccounts(Ledger ledger, List<SpaceState> spaces) {
    this.ledger = ledger;
    this.spaces = spaces;
  }

  LibraryAccount of(int space, int id) {
    LibraryAccount account = accounts[space][id];
    if (account == null) {
      account = ledger.libraryAccount(spaces.get(space).space(), library(id));
      accounts[space][id] = account;
    }
    return account;
  }

  void readResident(boolean whole) {
    long start = System.nanoTime();
    if (start - lastReading >= readingNanos * PAUSE_PER_READING
        || (whole && readingNanos < QUICK_READING_NANOS)) {
      long[] resident = NativeTracker.residentBytes();
      lastReading = System.nanoTime();
      readingNanos = lastReading - start;
      for (int id = 0; id < resident.length; id++) {
        LibraryAccount account = accounts[NativeTracker.MMAP][id];
        if (account != null) {
          account.setResident(resident[id]);
        }
      }
    }
  }

  private Library library(int id) {
    Library library = libraries[id];
    if (library == null) {
      String name = new String(NativeTracker.libraryName(id), StandardCharsets.UTF_8);
      library = ledger.library(id, name);
      libraries[id] = library;
    }
    return library;
  }
}
