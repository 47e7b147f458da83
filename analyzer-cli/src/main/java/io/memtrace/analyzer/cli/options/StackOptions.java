package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.model.FrameOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that continue paths with call stacks, and say how to read those. */
public final class StackOptions {
  @Option(names = "--stacks", description = "Continue each path with the allocating call stack.")
  private boolean stacks;

  @Option(names = "--lines", description = "The same, and split the stacks by line.")
  private boolean lines;

  @Mixin private OwnCodeOption own = new OwnCodeOption();

  public boolean stacks() {
    return stacks || lines;
  }

  FrameOptions frames() {
    return new FrameOptions(lines, own.get());
  }
}
