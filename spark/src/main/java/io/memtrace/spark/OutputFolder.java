package io.memtrace.spark;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.report.html.FleetHtml;
import io.memtrace.analyzer.report.json.FleetJson;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.text.FleetText;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Where the job's results go. It replaces and deletes nothing. */
record OutputFolder(Path path, FileSystem system) {
  private interface Content {
    void write(OutputStream out) throws IOException;
  }

  /** Makes the folder before the work begins, so that a wrong name costs no time. */
  static OutputFolder prepare(String name, Configuration hadoop) {
    Path path = HadoopFile.pathOf(name);
    try {
      FileSystem system = HadoopFile.systemOf(path, hadoop);
      // A file lists as itself.
      if (system.exists(path) && system.listStatus(path).length > 0) {
        throw new UsageException(
            name + ": exists, and nothing is overwritten. Give --output a new or an empty folder");
      }
      if (!system.mkdirs(path)) {
        throw new DataException(name + ": cannot be made. Check its parent folder's permissions");
      }
      return new OutputFolder(system.makeQualified(path), system);
    } catch (IOException e) {
      throw new DataException(name + ": cannot be made", e);
    }
  }

  /** The JSON comes last, so whoever finds it has all the rest. */
  void write(Fleet fleet, boolean allInText, SparkSession session) {
    FleetTables.processes(fleet, session).write().parquet(new Path(path, "processes").toString());
    FleetTables.findings(fleet, session).write().parquet(new Path(path, "findings").toString());
    write("summary.txt", out -> FleetText.write(fleet, Style.PLAIN, allInText, out));
    write("summary.html", out -> FleetHtml.write(fleet, out));
    write("summary.json", out -> FleetJson.write(fleet, out));
  }

  private void write(String name, Content content) {
    Path file = new Path(path, name);
    try (OutputStream out = system.create(file, false)) {
      content.write(out);
    } catch (IOException e) {
      throw new DataException(file + ": cannot be written", e);
    }
  }
}
