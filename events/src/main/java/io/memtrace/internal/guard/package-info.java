/**
 * What keeps a report from harming the program that makes it. A report is one call of the library
 * or of a hook. It can come on any thread, at any stack depth, with a full heap, and from inside
 * the JDK's most delicate code. Every report therefore obeys four rules.
 *
 * <ol>
 *   <li>It never unmounts a virtual thread. Its only lock is {@link
 *       io.memtrace.internal.guard.SpinLock}: a monitor, and so any concurrent map, can unmount.
 *   <li>It loads and links no class. {@link io.memtrace.internal.guard.Preload} has done that, and
 *       its code has no lambda and no variable handle.
 *   <li>It never runs inside another report, and writes no event inside a class transformer. {@link
 *       io.memtrace.internal.guard.Guard} knows where the thread is.
 *   <li>It never throws. Its outermost frame catches everything, and counts it in {@link
 *       io.memtrace.internal.guard.Losses}.
 * </ol>
 *
 * <p>{@code ReportRulesTest} checks the class files for the first two rules, and {@code TortureIT}
 * tries all four.
 */
@NullMarked
package io.memtrace.internal.guard;

import org.jspecify.annotations.NullMarked;
