package io.memtrace.analyzer.jfr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event or another value with fields. Pooled fields are looked up when they are asked for. */
public final class Struct {
  private final Type type;
  private final @Nullable Object[] values;
  private final ConstantPools pools;

  Struct(Type type, @Nullable Object[] values, ConstantPools pools) {
    this.type = type;
    this.values = values;
    this.pools = pools;
  }

  public Type type() {
    return type;
  }

  /** A boxed primitive, a string, a struct or a list; null for what is missing. */
  public @Nullable Object get(String field) {
    int index = type.indexOf(field);
    Object value = index < 0 ? null : values[index];
    if (value instanceof List<?> elements) {
      List<@Nullable Object> resolved = new ArrayList<>();
      for (Object element : elements) {
        resolved.add(pools.resolve(element));
      }
      return resolved;
    }
    return pools.resolve(value);
  }

  /** An integer field, or 0. */
  public long number(String field) {
    return get(field) instanceof Number number ? number.longValue() : 0;
  }

  /** The id of a pooled field's constant, or 0. */
  public long reference(String field) {
    int index = type.indexOf(field);
    return index >= 0 && values[index] instanceof Values.Reference to ? to.id() : 0;
  }

  public boolean flag(String field) {
    return get(field) instanceof Boolean flag && flag;
  }

  /** A string, also where a type of one field, such as a symbol, wraps it. */
  public @Nullable String text(String field) {
    Object value = get(field);
    if (value instanceof Struct wrapper && wrapper.values.length == 1) {
      value = pools.resolve(wrapper.values[0]);
    }
    return value instanceof String text ? text : null;
  }

  public @Nullable Struct struct(String field) {
    return get(field) instanceof Struct struct ? struct : null;
  }

  /** The structs of an array field. */
  public List<Struct> structs(String field) {
    return get(field) instanceof List<?> all
        ? all.stream().filter(Struct.class::isInstance).map(Struct.class::cast).toList()
        : List.of();
  }
}
