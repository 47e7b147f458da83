package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;

/**
 * A private temporary folder that both memtrace and another JVM can reach.
 *
 * @param there its name in that JVM
 */
record SharedFolder(Scratch scratch, Path there) {
  /** A JVM in a container has a /tmp of its own, which is out of reach once it has ended. */
  static SharedFolder create(long pid, String prefix) {
    Path tmp = ProcFiles.exist() ? Path.of("/tmp") : Path.of(System.getProperty("java.io.tmpdir"));
    Path itsTmp = ProcFiles.of(pid, "root/tmp");
    try {
      boolean apart =
          Files.isWritable(itsTmp) && !(Files.exists(tmp) && Files.isSameFile(itsTmp, tmp));
      Scratch scratch = new Scratch(apart ? itsTmp : tmp, prefix);
      return new SharedFolder(scratch, tmp.resolve(scratch.path().getFileName()));
    } catch (IOException failure) {
      throw AttachedJvm.noAnswer(pid, failure);
    }
  }

  Path here() {
    return scratch.path();
  }

  /** Another user's JVM gets the one file and not the folder, so it cannot lead root elsewhere. */
  void letWrite(long pid, Path file) {
    Owner theirs = Owner.of(pid);
    if (theirs.isAnotherUser()) {
      try {
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
        theirs.take(Files.createFile(file, PosixFilePermissions.asFileAttribute(ownerOnly)));
        here().toFile().setExecutable(true, false);
      } catch (IOException failure) {
        throw new DataException("cannot make " + file + " for process " + pid, failure);
      }
    }
  }

  /** Puts a settings file where the JVM can read it, and returns its name there. */
  String handOver(String settings) {
    try (InputStream carried =
        Objects.requireNonNull(SharedFolder.class.getResourceAsStream(settings))) {
      Files.copy(carried, here().resolve(settings));
      here().resolve(settings).toFile().setReadable(true, false);
      return "\"" + there.resolve(settings) + "\"";
    } catch (IOException failure) {
      throw new DataException("cannot write into " + here(), failure);
    }
  }

  /** Out of reach, as after the JVM's end, the folder sets no limit. */
  long room() {
    File folder = here().toFile();
    return folder.getTotalSpace() == 0 ? Long.MAX_VALUE / 4 : folder.getUsableSpace();
  }
}
