/**
 * The JFR events, which are the recording format, and the hooks that write checkpoints. {@code
 * docs/events.md} describes them. No event class is loaded until the recorder starts.
 */
@NullMarked
package io.memtrace.internal.jfr;

import org.jspecify.annotations.NullMarked;
