package io.memtrace.analyzer.input;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.scratch.TemporaryFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the plain recordings in what the user named. Pipes and archives go through a temporary
 * file, because chunks are read twice and in order of time.
 */
public final class Inputs {
  /** Takes each plain file while it is open. */
  public interface Receiver {
    void receive(Source source) throws IOException;
  }

  private interface Unpacking {
    void run() throws IOException;
  }

  public static final String STANDARD_INPUT = "-";

  /** Leads to the file, if the shell gave one as standard input. */
  private static final Path REDIRECTED = Path.of("/dev/stdin");

  private static final int DEEPEST_ARCHIVE = 4;
  private static final int BUFFER = 1 << 16;

  private final Receiver receiver;
  private final Predicate<String> wanted;
  private final List<Problem> problems = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();
  private int received;

  /** How many streams began like a recording. Trouble with those matters, whatever their name. */
  private int opened;

  /** An empty recording in the folder or archive at hand, to be named if there is no other. */
  private @Nullable Problem empty;

  public Inputs(Receiver receiver) {
    this(receiver, entry -> true);
  }

  /** Unpacks only the entries of archives that are wanted, by names such as "all.zip!a.jfr". */
  public Inputs(Receiver receiver, Predicate<String> wanted) {
    this.receiver = receiver;
    this.wanted = wanted;
  }

  /** What could not be read so far. */
  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** The files that were taken as input. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  /** As a path, "" would be the current folder, but it is nearly always an unset variable. */
  public static void requireName(String name) {
    if (name.isEmpty()) {
      throw new UsageException("a recording's name is empty. For the current folder, write .");
    }
  }

  /** Reads one file, folder or pipe. One that does not exist is an error, not a problem. */
  public void add(String name, InputStream standardInput) {
    requireName(name);
    int before = received + problems.size();
    empty = null;
    try {
      if (name.equals(STANDARD_INPUT)) {
        readStream("standard input", standardInput, true);
        if (Files.isRegularFile(REDIRECTED)) {
          files.add(REDIRECTED);
        }
      } else if (Files.readAttributes(Path.of(name), BasicFileAttributes.class).isDirectory()) {
        readFolder(Path.of(name));
      } else {
        readFile(Path.of(name).toString(), Path.of(name), true);
      }
    } catch (IOException e) {
      throw new DataException(name, e);
    }
    complainIfNothingSince(before, name);
  }

  /** Reads one file under another name. Whatever is wrong with it is a problem, not an error. */
  public void addAs(String name, Path file) {
    int before = received + problems.size();
    empty = null;
    try {
      readFile(name, file, true);
    } catch (IOException e) {
      problems.add(new Problem(name, DataException.reason(e)));
    }
    complainIfNothingSince(before, name);
  }

  private void complainIfNothingSince(int before, String name) {
    if (received + problems.size() == before) {
      problems.add(empty != null ? empty : new Problem(name, "has no JFR recording in it"));
    }
  }

  private void readFolder(Path folder) throws IOException {
    for (Path file : Folders.filesIn(folder, problems::add)) {
      try {
        readFile(file.toString(), file, false);
      } catch (IOException e) {
        complain(file.toString(), false, DataException.reason(e));
      }
    }
  }

  private void readFile(String name, Path file, boolean named) throws IOException {
    int before = received;
    Packing packing = Files.isRegularFile(file) ? packingOf(file) : null;
    // A file whose start is damaged may hold whole chunks further on, so it is worth a look.
    if (packing == Packing.JFR
        || (packing == Packing.UNKNOWN && (named || claimsToBeRecording(name)))) {
      try (FileChannel channel = FileChannel.open(file)) {
        deliver(new Source(name, channel));
      }
    } else if (packing != Packing.ZIP || !readByDirectory(name, file, named)) {
      try (InputStream in = Files.newInputStream(file)) {
        readStream(name, in, named);
      }
    }
    if (named || received > before) {
      files.add(file);
    }
  }

  /** Whether a file is, by its name or its first bytes, a recording or an archive. */
  public static boolean mayHoldRecording(Path file) {
    try {
      return claimsToBeRecording(file.toString())
          || (Files.isRegularFile(file) && packingOf(file).isKnown());
    } catch (IOException unreadable) {
      return true;
    }
  }

  private static Packing packingOf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Packing.of(in.readNBytes(Packing.HEAD));
    }
  }

  /** Returns false for a zip file without a usable directory, which a cut one is. */
  private boolean readByDirectory(String name, Path file, boolean named) throws IOException {
    Inflation inflation = new Inflation(Files.size(file));
    try (ZipFile zip = Zips.open(file)) {
      if (zip != null) {
        Predicate<String> chosen = entry -> wanted.test(name + "!" + entry);
        attempt(name, named, () -> Zips.read(zip, chosen, entries(name, inflation, 0)));
      }
      return zip != null;
    }
  }

  private void readStream(String name, InputStream in, boolean named) {
    Inflation inflation = new Inflation(0);
    attempt(name, named, () -> unpack(name, inflation.packed(in), named, inflation, 0));
  }

  private void attempt(String name, boolean named, Unpacking unpacking) {
    int before = opened;
    try {
      unpacking.run();
    } catch (Inflation.Excess | Zips.Unsupported e) {
      complain(name, named || opened > before, DataException.reason(e));
    } catch (IOException e) {
      String cause = "is cut or corrupt (" + DataException.reason(e) + "). Copy it again";
      complain(name, named || opened > before, cause);
    }
  }

  private void unpack(String name, InputStream raw, boolean named, Inflation inflation, int depth)
      throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, Packing.HEAD);
    byte[] head = in.readNBytes(Packing.HEAD);
    in.unread(head);
    Packing packing = Packing.of(head);
    String refusal = packing.refusal();
    if (refusal != null) {
      // A killed JVM leaves empty files among its chunks.
      if (named || packing != Packing.EMPTY) {
        complain(name, named, refusal);
      } else if (claimsToBeRecording(name)) {
        empty = new Problem(name, refusal);
      }
    } else if (packing == Packing.JFR) {
      opened++;
      spool(name, in);
    } else if (depth == DEEPEST_ARCHIVE) {
      complain(name, named, "has archives nested too deeply. Unpack it first");
    } else if (packing == Packing.GZIP) {
      try (InputStream gzip = new GZIPInputStream(in, BUFFER)) {
        unpack(name, inflation.unpacked(gzip), named, inflation, depth + 1);
      }
    } else {
      Zips.read(in, entries(name, inflation, depth));
    }
  }

  private Zips.Receiver entries(String archive, Inflation inflation, int depth) {
    return (entry, in) -> {
      InputStream content = inflation.unpacked(in);
      if (wanted.test(archive + "!" + entry)) {
        unpack(archive + "!" + entry, content, false, inflation, depth + 1);
      }
      content.transferTo(OutputStream.nullOutputStream());
    };
  }

  /** Whatever came before a break in the stream is still delivered. */
  private void spool(String name, InputStream in) throws IOException {
    try (FileChannel spool = TemporaryFiles.open()) {
      IOException broken = null;
      try {
        byte[] buffer = new byte[BUFFER];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          write(spool, ByteBuffer.wrap(buffer, 0, count));
        }
      } catch (Inflation.Excess e) {
        throw e;
      } catch (IOException e) {
        broken = e;
      }
      deliver(new Source(name, spool));
      if (broken != null) {
        throw broken;
      }
    }
  }

  private void deliver(Source source) throws IOException {
    received++;
    receiver.receive(source);
  }

  /** Folders and archives hold other things too, which are none of our business. */
  private void complain(String name, boolean named, String cause) {
    if (named || claimsToBeRecording(name)) {
      problems.add(new Problem(name, cause));
    }
  }

  private static boolean claimsToBeRecording(String name) {
    int start = Math.max(name.lastIndexOf('/'), name.lastIndexOf('!')) + 1;
    String last = name.substring(start).toLowerCase(Locale.ROOT);
    // macOS puts a "._" file beside each one that it archives.
    return !last.startsWith("._") && last.matches(".*\\.jfr(\\.(gz|zip|zst|lz4|xz|bz2))?");
  }

  private static void write(FileChannel spool, ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        spool.write(bytes);
      }
    } catch (IOException e) {
      throw TemporaryFiles.failure(e);
    }
  }
}
