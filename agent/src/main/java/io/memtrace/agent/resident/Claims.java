package io.memtrace.agent.resident;

import java.util.List;

/**
 * What the process says of its own memory, which the kernel's map does not show. A size that is not
 * known is {@link Breakdown#UNKNOWN}.
 *
 * @param heap the addresses that the Java heap may use
 * @param stackSize that of a Java thread whose program asked for none
 * @param metaspace the bytes that the JVM has committed for it
 * @param mallocInArenas the bytes in use in glibc's arenas
 * @param mallocMapped the bytes of the large blocks for which glibc made a mapping each
 * @param nativeMappings the resident bytes of {@code native:mmap}
 * @param trackedFiles the mappings of {@code mapped:file}, in order of their addresses
 */
record Claims(
    Range heap,
    long stackSize,
    long metaspace,
    long mallocInArenas,
    long mallocMapped,
    long nativeMappings,
    List<Range> trackedFiles) {}
