/** The spaces of native libraries. The C library in the folder {@code native} does the counting. */
@NullMarked
package io.memtrace.agent.natives;

import org.jspecify.annotations.NullMarked;
