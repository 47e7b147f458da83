/**
 * What all hooks share, beside the library's guard: whose work a thread does, notices, and access
 * to the JDK.
 */
@NullMarked
package io.memtrace.agent.hook;

import org.jspecify.annotations.NullMarked;
