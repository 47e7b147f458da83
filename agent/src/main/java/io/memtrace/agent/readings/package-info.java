/** The thread that reads the whole process for a recording, and the events that it writes. */
@NullMarked
package io.memtrace.agent.readings;

import org.jspecify.annotations.NullMarked;
