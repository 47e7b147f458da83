/**
 * What each JCuda call means for the accounts, and the device probe.
 *
 * <h2>Instrumenting JCuda</h2>
 *
 * <p>Every public method of {@link io.memtrace.cuda.internal.RuntimeCalls} has the name and the
 * parameters of a static {@code int} method of {@code jcuda.runtime.JCuda}, and likewise {@link
 * io.memtrace.cuda.internal.DriverCalls} for {@code jcuda.driver.JCudaDriver}. Those methods are
 * the list of what to instrument. Turn the body of each namesake into:
 *
 * <pre>{@code
 * Call call = RuntimeCalls.cudaMalloc(pointer, size);
 * int result;
 * try {
 *   result = ...the original body...;
 * } catch (Throwable thrown) {
 *   call.threw(thrown);
 *   throw thrown;
 * }
 * return call.returned(result);
 * }</pre>
 *
 * <p>None of the three throws, whatever the arguments. A call that begins inside another on the
 * same thread is ignored, so an instrumented method under a wrapper counts once.
 *
 * <p>This package links against JCuda, {@code io.memtrace} and {@code io.memtrace.internal.probe},
 * and nothing else but {@code java.base}. Define it where both are visible, such as in JCuda's own
 * loader. The guard and the table of live addresses are static, so the instrumented methods and the
 * wrappers must reach the same copy of it. Where {@code ServiceLoader} cannot see that loader,
 * create {@link io.memtrace.cuda.internal.DriverProbe} there and read through it.
 */
@NullMarked
package io.memtrace.cuda.internal;

import org.jspecify.annotations.NullMarked;
