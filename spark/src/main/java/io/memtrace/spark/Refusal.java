package io.memtrace.spark;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.fleet.Skipped;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.security.AccessControlException;

/** A file system's failure to give a file or a folder. */
record Refusal(String name, IOException failure) {
  /** Whether trying again is of no use. */
  boolean isFinal() {
    return failure instanceof FileNotFoundException
        || failure instanceof AccessDeniedException
        || failure instanceof AccessControlException;
  }

  /** A remote failure's message goes on with the server's stack trace. */
  Skipped asSkipped() {
    String reason = DataException.reason(failure).lines().findFirst().orElse("");
    return new Skipped(name, "cannot be read (" + reason + ")");
  }
}
