/** The ledger as an MXBean, for {@code jmx=on}. */
@NullMarked
package io.memtrace.agent.jmx;

import org.jspecify.annotations.NullMarked;
