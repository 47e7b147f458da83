package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.model.OwnCode;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that says which code is the program's own. */
public final class OwnCodeOption {
  @Option(
      names = "--own",
      paramLabel = "PACKAGE",
      description =
          "Name sites by the innermost frame in this package, and not by the innermost outside the JDK and known libraries. May be repeated.")
  private List<String> packages = new ArrayList<>();

  public OwnCode get() {
    return OwnCode.parse(packages);
  }
}
