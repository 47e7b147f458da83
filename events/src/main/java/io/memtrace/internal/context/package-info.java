/**
 * Which block and observation are current on each thread, and what each kind of report does to the
 * ledger, the observer and the journal. All of it runs inside the thread's guard.
 */
@NullMarked
package io.memtrace.internal.context;

import org.jspecify.annotations.NullMarked;
