package io.memtrace.cuda.internal.holdings;

/** Which contexts a call has ended. The handle and the device may each be {@link #ANY}. */
public record Ending(long handle, int device, boolean primaryOnly) {
  public static final int ANY = -1;

  public static Ending primaryOf(long device) {
    return new Ending(ANY, (int) device, true);
  }

  boolean includes(Owner owner) {
    return (handle == ANY || handle == owner.handle())
        && (device == ANY || device == owner.device())
        && (!primaryOnly || owner.primary());
  }
}
