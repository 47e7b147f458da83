package io.memtrace.internal.jfr;

import java.util.Locale;
import java.util.Set;
import jdk.jfr.SettingControl;
import org.jspecify.annotations.Nullable;

/** The setting {@code memtrace.Reading#blocks}: which blocks are read. Public for JFR's sake. */
public final class BlocksSetting extends SettingControl {
  /** Of several recordings' choices, the last in this order wins. */
  enum Choice {
    NONE,
    BUDGET,
    ALL;

    String value() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static volatile Choice current = Choice.BUDGET;

  private volatile String combined = Choice.BUDGET.value();

  static Choice current() {
    return current;
  }

  @Override
  public String combine(Set<String> values) {
    Choice most = values.stream().map(BlocksSetting::parse).max(Choice::compareTo).orElse(current);
    combined = most.value();
    return combined;
  }

  /** Where two recordings differ, JDK 17 passes null in place of what it had us combine. */
  @Override
  public void setValue(@Nullable String value) {
    choose(parse(value == null ? combined : value));
  }

  @Override
  public String getValue() {
    return current.value();
  }

  private static void choose(Choice choice) {
    current = choice;
  }

  private static Choice parse(String value) {
    for (Choice choice : Choice.values()) {
      if (choice.value().equalsIgnoreCase(value.strip())) {
        return choice;
      }
    }
    return Choice.BUDGET;
  }
}
