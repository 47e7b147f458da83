/**
 * A service on a thread pool with a slow leak. Beside the leak it holds memory in three harmless
 * ways: a cache that fills once, a bounded pool, and the requests in flight.
 */
@NullMarked
package io.memtrace.samples.service;

import org.jspecify.annotations.NullMarked;
