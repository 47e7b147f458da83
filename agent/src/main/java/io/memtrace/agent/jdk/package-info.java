/** The JDK: its allocators, and the places where a thread is inside JFR or a transformer. */
@NullMarked
package io.memtrace.agent.jdk;

import org.jspecify.annotations.NullMarked;
