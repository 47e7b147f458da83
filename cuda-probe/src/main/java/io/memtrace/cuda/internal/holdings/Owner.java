package io.memtrace.cuda.internal.holdings;

/**
 * The context that an allocation dies with.
 *
 * @param handle its handle, or 0 if only the runtime could be asked
 * @param device its device's ordinal
 * @param primary whether it is the one that the runtime uses for that device
 */
public record Owner(long handle, int device, boolean primary) {}
