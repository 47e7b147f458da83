/**
 * What each JCuda call means for the accounts, and the device probe.
 *
 * <h2>Instrumenting JCuda</h2>
 *
 * <p>Every public method of {@link io.memtrace.cuda.internal.RuntimeCalls} has the name and the
 * parameters of a static {@code int} method of {@code jcuda.runtime.JCuda}, and likewise {@link
 * io.memtrace.cuda.internal.DriverCalls} for {@code jcuda.driver.JCudaDriver}. Those methods are
 * the list of what to instrument. Each gives a {@link io.memtrace.cuda.internal.Call}, which must
 * be told how the namesake begins and ends.
 *
 * <p>This package links against JCuda and the library, so it is defined where both are visible. The
 * table of live addresses is static, so instrumented methods and wrappers must not both report: the
 * agent turns the wrappers into mere forwarders.
 */
@NullMarked
package io.memtrace.cuda.internal;

import org.jspecify.annotations.NullMarked;
