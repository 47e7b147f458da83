/**
 * Starts the agent. All of it lies on the boot class path, with a relocated copy of the library
 * that keeps the one ledger of the JVM.
 */
@NullMarked
package io.memtrace.agent;

import org.jspecify.annotations.NullMarked;
