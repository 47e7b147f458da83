package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.UsageException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that a command passes on to the agent. */
public final class AgentOptions {
  private static final String CHOICES =
      "host=SPACE|off, buffers=SPACE|off, cuda=off|native, nvtx=on, native=off, pools=off,"
          + " mapped=off, sites=auto|all|off, jmx=on, unpack=FOLDER";

  /** Nothing that would end an option of the agent's, or a word of JAVA_TOOL_OPTIONS. */
  private static final String NAME = "[^:,\\s\"'()]+";

  @Option(
      names = "--scope",
      paramLabel = "CLASS::METHOD",
      description = "Make a scope of each matching method; * stands for any characters.")
  private List<String> scopes = new ArrayList<>();

  @Option(
      names = "--agent",
      paramLabel = "KEY=VALUE",
      description = "An option for the agent: " + CHOICES + ".")
  private List<String> others = new ArrayList<>();

  /** Each as the agent's {@code KEY=VALUE}. */
  public List<String> get() {
    List<String> options = new ArrayList<>();
    for (String scope : scopes) {
      if (!scope.matches(NAME + "::" + NAME)) {
        throw new UsageException(
            "--scope '" + scope + "' is not CLASS::METHOD, like 'com.acme.*Loader::load*'");
      }
      options.add("scope=" + scope);
    }
    for (String option : others) {
      if (!option.matches(
          "(host|buffers|unpack)=[^,\"]+|(cuda|native|pools|mapped)=off|cuda=native"
              + "|sites=(auto|all|off)|(jmx|nvtx)=on")) {
        throw new UsageException("--agent '" + option + "' is none of " + CHOICES);
      }
      options.add(option);
    }
    return options;
  }
}
