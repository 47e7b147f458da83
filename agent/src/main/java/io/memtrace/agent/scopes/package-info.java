/** Makes scopes of the methods that the user's patterns match. */
@NullMarked
package io.memtrace.agent.scopes;

import org.jspecify.annotations.NullMarked;
