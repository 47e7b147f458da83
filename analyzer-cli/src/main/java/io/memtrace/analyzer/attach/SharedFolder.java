package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.process.ProcFiles;
import io.memtrace.analyzer.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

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
}
