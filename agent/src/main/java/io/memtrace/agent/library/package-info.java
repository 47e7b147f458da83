/** Joins a program's copies of the library to the agent's ledger. */
@NullMarked
package io.memtrace.agent.library;

import org.jspecify.annotations.NullMarked;
