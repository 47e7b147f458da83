/**
 * What {@code memtrace-junit} needs of the agent. Each running test has paths of the ledger to
 * itself, which later tests use again. Nothing here is installed until a test asks for it.
 */
@NullMarked
package io.memtrace.agent.testing;

import org.jspecify.annotations.NullMarked;
