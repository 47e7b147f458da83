/** {@code memtrace fleet} as an Apache Spark job, over any Hadoop file system. */
@NullMarked
package io.memtrace.spark;

import org.jspecify.annotations.NullMarked;
