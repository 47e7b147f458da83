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
    Arrays.setAll(
        values, i -> isMeasured.test(keys.get(i)) ? value.applyAsLong(keys.get(i)) : ABSENT);
  }

  public static <K> MeasuredValues<K> none() {
    return new MeasuredValues<>(List.of(), key -> false, key -> 0);
  }

  public OptionalLong find(K key) {
    int index = key instanceof Enum<?> constant ? constant.ordinal() : keys.indexOf(key);
    boolean absent = index < 0 || index >= values.length || values[index] == ABSENT;
    return absent ? OptionalLong.empty() : OptionalLong.of(values[index]);
  }

  public boolean has(K key) {
    return find(key).isPresent();
  }

  /** For weights, sums and sorting. A value that is shown must come from {@link #find}. */
  public long orZero(K key) {
    return find(key).orElse(0);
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
