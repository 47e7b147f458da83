package io.memtrace.analyzer.cli.options;

import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Reads one of an enum's constants by the name that users know, in any letter case. */
public abstract class Choice<T extends Enum<T>> implements CommandLine.ITypeConverter<T> {
  private final List<T> choices;

  public Choice(List<T> choices) {
    this.choices = choices;
  }

  @Override
  public T convert(String text) {
    for (T choice : choices) {
      if (choice.toString().replace('_', '-').equalsIgnoreCase(text.replace('_', '-'))) {
        return choice;
      }
    }
    String names = choices.stream().map(T::toString).collect(Collectors.joining(", "));
    throw new CommandLine.TypeConversionException("'" + text + "' is not one of " + names);
  }
}
