/** What all hooks share, beside the library's guard: whose work a thread does, and notices. */
@NullMarked
package io.memtrace.agent.hook;

import org.jspecify.annotations.NullMarked;
