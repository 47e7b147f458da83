/**
 * Sites: the call stacks of allocations, and the bytes that each still holds. Only the agent turns
 * them on. They never change a total, so a site that cannot be taken is no lost report.
 */
@NullMarked
package io.memtrace.internal.sites;

import org.jspecify.annotations.NullMarked;
