package io.memtrace.spark;

import io.memtrace.analyzer.UsageException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file that any executor can open.
 *
 * @param name what reports call it, which starts as the user wrote it
 */
record HadoopFile(String name, URI uri, long bytes) implements Serializable {
  static Path pathOf(String name) {
    try {
      return new Path(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "'" + name + "' is no path. Write one like /folder or hdfs://HOST/folder");
    }
  }

  /**
   * The local file system comes without its checksum files, which would litter the output, and
   * whose paths Hadoop cannot form for a name with a colon, as in a time of day.
   */
  static FileSystem systemOf(Path path, Configuration hadoop) throws IOException {
    FileSystem system = path.getFileSystem(hadoop);
    return system instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : system;
  }
}
