/** Publishes memtrace's ledger through Micrometer. */
@NullMarked
package io.memtrace.micrometer;

import org.jspecify.annotations.NullMarked;
