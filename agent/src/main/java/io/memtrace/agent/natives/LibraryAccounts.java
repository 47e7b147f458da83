package io.memtrace.agent.natives;

import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Library;
import io.memtrace.internal.ledger.LibraryAccount;
import io.memtrace.internal.ledger.SpaceState;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ledger's accounts of the libraries, and their resident parts. */
final class LibraryAccounts {
  /** Those of whole checkpoints aside, the readings take at most half a percent of a core. */
  private static final int PAUSE_PER_READING = 200;

  private final Ledger ledger;
  private final List<SpaceState> spaces;
  private final Map<String, Library> byName = new HashMap<>();

  /** By the C library's ids, of which several can have one name. */
  private final @Nullable Library[] libraries = new Library[NativeTracker.LIBRARIES];

  /** By space, and by the ledger's ids. */
  private final @Nullable LibraryAccount[][] accounts =
      new LibraryAccount[NativeTracker.SPACES][NativeTracker.LIBRARIES];

  private long lastReading = System.nanoTime();
  private long readingNanos;

  LibraryAccounts(Ledger ledger, List<SpaceState> spaces) {
    this.ledger = ledger;
    this.spaces = spaces;
  }

  /** Drops what a jar adds to the name of a library that it unpacks, so that runs compare. */
  static String withoutRandomPart(String name) {
    return name.replaceAll("-?(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\d{12,})", "");
  }

  LibraryAccount of(int space, int id) {
    Library library = library(id);
    LibraryAccount account = accounts[space][library.id()];
    if (account == null) {
      account = ledger.libraryAccount(spaces.get(space).space(), library);
      accounts[space][library.id()] = account;
    }
    return account;
  }

  void readResident(boolean whole) {
    long start = System.nanoTime();
    if (!whole && start - lastReading < readingNanos * PAUSE_PER_READING) {
      return;
    }
    long[] read = NativeTracker.residentBytes();
    lastReading = System.nanoTime();
    readingNanos = lastReading - start;
    long[] resident = new long[read.length];
    long sum = 0;
    for (int id = 0; id < read.length; id++) {
      if (read[id] > 0) {
        resident[library(id).id()] += read[id];
        sum += read[id];
      }
    }
    NativeReadings.residentMappings = sum;
    for (LibraryAccount account : accounts[NativeTracker.MMAP]) {
      if (account != null) {
        account.setResident(resident[account.library().id()]);
      }
    }
  }

  Library library(int id) {
    Library library = libraries[id];
    if (library == null) {
      String name =
          withoutRandomPart(new String(NativeTracker.libraryName(id), StandardCharsets.UTF_8));
      library = byName.containsKey(name) ? byName.get(name) : ledger.library(id, name);
      libraries[id] = library;
      byName.put(name, library);
    }
    return library;
  }
}
