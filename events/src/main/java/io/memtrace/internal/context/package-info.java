/**
 * What the API does: which block and observation are current on each thread, and how a report
 * reaches the ledger, the {@code Traffic} and the journal.
 *
 * <p>No internal package refers to the API, and the API refers to this one alone.
 */
@NullMarked
package io.memtrace.internal.context;

import org.jspecify.annotations.NullMarked;
