/** Splits resident size by kind, from the kernel's map of the process. */
@NullMarked
package io.memtrace.agent.resident;

import org.jspecify.annotations.NullMarked;
