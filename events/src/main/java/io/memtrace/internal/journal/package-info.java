/** Where changes to the ledger are written down. It hides JFR, which a runtime need not have. */
@NullMarked
package io.memtrace.internal.journal;

import org.jspecify.annotations.NullMarked;
