/** What rewritten methods call while the program runs. No hook throws. */
@NullMarked
package io.memtrace.agent.hook;

import org.jspecify.annotations.NullMarked;
