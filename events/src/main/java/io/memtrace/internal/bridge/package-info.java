/**
 * The way in, for the API and for the agent's hooks.
 *
 * <p>The agent points a program's copy of the API at its own copy of this package, so whatever a
 * released API class uses must stay. That is this package, {@code Losses.count}, and the names of
 * the handles from {@code context}, which the API only passes back or marks as closed. {@code
 * bridge.txt} in the agent's tests lists it.
 */
@NullMarked
package io.memtrace.internal.bridge;

import org.jspecify.annotations.NullMarked;
