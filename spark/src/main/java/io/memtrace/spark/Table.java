package io.memtrace.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns of a table that has a row for each {@code T}. */
final class Table<T> {
  private static final int ROWS_IN_A_FILE = 20_000;

  private final List<String> declarations = new ArrayList<>();
  private final List<Function<T, @Nullable Object>> values = new ArrayList<>();

  /** The declaration is in SQL, such as "pid BIGINT". */
  Table<T> column(String declaration, Function<T, @Nullable Object> value) {
    declarations.add(declaration);
    values.add(value);
    return this;
  }

  Dataset<Row> of(List<T> entries, SparkSession session) {
    List<Row> rows = entries.stream().map(this::row).toList();
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    return session.createDataFrame(
        spark.parallelize(rows, 1 + rows.size() / ROWS_IN_A_FILE),
        StructType.fromDDL(String.join(", ", declarations)));
  }

  private Row row(T entry) {
    return RowFactory.create(values.stream().map(value -> value.apply(entry)).toArray());
  }
}
