/** Reads the ledger from inside its JVM, with no recording. Nothing here runs inside a report. */
@NullMarked
package io.memtrace.internal.snapshot;

import org.jspecify.annotations.NullMarked;
