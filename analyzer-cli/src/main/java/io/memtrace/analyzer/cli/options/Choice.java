package io.memtrace.analyzer.cli.options;

import java.util.Iterator;
import java.util.List;
import picocli.CommandLine;

/** Reads an enum's constant by its name in any letter case, and lists the names for a shell. */
public abstract class Choice<T extends Enum<T>>
    implements CommandLine.ITypeConverter<T>, Iterable<String> {
  private final List<T> choices;

  protected Choice(List<T> choices) {
    this.choices = choices;
  }

  @Override
  public T convert(String text) {
    for (T choice : choices) {
      if (choice.toString().replace('_', '-').equalsIgnoreCase(text.replace('_', '-'))) {
        return choice;
      }
    }
    throw new CommandLine.TypeConversionException(
        "'" + text + "' is not one of " + String.join(", ", this));
  }

  @Override
  public Iterator<String> iterator() {
    return choices.stream().map(T::toString).iterator();
  }
}
