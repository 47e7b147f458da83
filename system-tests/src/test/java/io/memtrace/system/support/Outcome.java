package io.memtrace.system.support;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended, and what it printed. */
public record Outcome(int status, String out, String err) {
  /** Fails the test, showing the output, unless the command ended with this status. */
  public Outcome expect(int expected) {
    assertThat(status).as("exit status; stdout:%n%s%nstderr:%n%s", out, err).isEqualTo(expected);
    return this;
  }
}
