package io.memtrace.analyzer.input;

import io.memtrace.analyzer.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a zip file's entries. Only its directory, at the end, has the sizes of some entries that
 * were written to a pipe. A cut file, or one that comes from a pipe, has to do without.
 */
final class Zips {
  /** Reads one entry to its end. */
  interface Receiver {
    void receive(String name, InputStream content) throws IOException;
  }

  /** The archive may be sound, but the JDK cannot read it. */
  static final class Unsupported extends IOException {
    private static final long serialVersionUID = 1;

    Unsupported(String reason) {
      super(
          "is a kind of zip file that cannot be read (" + reason + "). Unpack it first: 7z x FILE");
    }
  }

  /** Any bytes are a valid name in this charset. Names flagged as UTF-8 are still read as such. */
  private static final Charset NAMES = StandardCharsets.ISO_8859_1;

  /** The JDK tells these from damage by its words alone. */
  private static final List<String> UNSUPPORTED =
      List.of("compression method", "encrypted", "EXT descriptor", "size (expected 0 ");

  private Zips() {}

  /** Returns null if the directory cannot be read. */
  static @Nullable ZipFile open(Path file) {
    try {
      return new ZipFile(file.toFile(), NAMES);
    } catch (IOException | IllegalArgumentException noDirectory) {
      return null;
    }
  }

  static void read(ZipFile zip, Predicate<String> wanted, Receiver receiver) throws IOException {
    try {
      for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements(); ) {
        ZipEntry entry = all.nextElement();
        if (!wanted.test(entry.getName())) {
          continue;
        }
        // ZipFile ignores the checksum, and a recording has none of its own.
        try (CheckedInputStream in =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          receiver.receive(entry.getName(), in);
          if (in.getChecksum().getValue() != entry.getCrc()) {
            throw new ZipException("the checksum of " + entry.getName() + " is wrong");
          }
        }
      }
    } catch (IllegalArgumentException badName) {
      throw malformed(badName);
    }
  }

  static void read(InputStream in, Receiver receiver) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(in, NAMES)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        receiver.receive(entry.getName(), zip);
      }
    } catch (ZipException e) {
      String reason = DataException.reason(e);
      throw UNSUPPORTED.stream().anyMatch(reason::contains) ? new Unsupported(reason) : e;
    } catch (IllegalArgumentException badName) {
      throw malformed(badName);
    }
  }

  private static IOException malformed(IllegalArgumentException badName) {
    return new IOException("an entry has a malformed name", badName);
  }
}
