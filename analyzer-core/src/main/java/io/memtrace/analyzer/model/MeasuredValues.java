package io.memtrace.analyzer.model;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A number for each key that was measured, such as each {@link Figure} of one space. A key that was
 * not measured is absent, which is never the same as zero.
 */
public final class MeasuredValues<K> {
  private static final long ABSENT = Long.MIN_VALUE;

  private final List<K> keys;
  private final long[] values;

  /** {@code keys} is immutable. For an enum it is all the constants, in order. */
  public MeasuredValues(List<K> keys, Predicate<K> isMeasured, ToLongFunction<K> value) {
    this.keys = keys;
    this.values = new long[keys.size()];
    for (int i = 0; i < values.length; i++) {
      K key = keys.get(i);
      values[i] = isMeasured.test(key) ? value.applyAsLong(key) : ABSENT;
    }
  }

  public static <K> MeasuredValues<K> none() {
    return new MeasuredValues<>(List.of(), key -> false, key -> 0);
  }

  public OptionalLong find(K key) {
    long value = raw(key);
    return value == ABSENT ? OptionalLong.empty() : OptionalLong.of(value);
  }

  public boolean has(K key) {
    return raw(key) != ABSENT;
  }

  /** For weights, sums and sorting. A value that is shown must come from {@link #find}. */
  public long orZero(K key) {
    long value = raw(key);
    return value == ABSENT ? 0 : value;
  }

  public long sum() {
    long sum = 0;
    for (long value : values) {
      sum += value == ABSENT ? 0 : value;
    }
    return sum;
  }

  private long raw(K key) {
    int index = key instanceof Enum<?> constant ? constant.ordinal() : keys.indexOf(key);
    return index < 0 || index >= values.length ? ABSENT : values[index];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MeasuredValues<?> that
        && keys.equals(that.keys)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}
