package io.memtrace.agent.natives;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The C library's functions. The constants repeat those of {@code holder.h}. */
final class NativeTracker {
  static final int MMAP = 1;
  static final int SPACES = 3;
  static final int LIBRARIES = 1 << 8;

  /** Stands for the paths past the limit of accounts. */
  static final int PATH_OTHER = (1 << 17) - 1;

  /** What a thread allocates on this path is not counted. */
  static final int PATH_EXCLUDED = PATH_OTHER - 1;

  private NativeTracker() {}

  /**
   * Patches the libraries that are loaded, and from now on those that load.
   *
   * @param files whether mappings of files are counted, as the last of the spaces
   */
  static native boolean start(boolean files);

  /** Says which path the calling operating-system thread works for. */
  static native void setPath(int path);

  /** It returns at once unless a library was loaded since the last scan. */
  static native void patchNewLibraries();

  /** Gives back the room that the tables kept for further blocks. */
  static native void trim();

  /** Notes a fault if patches were overwritten. It does not wait for a library that is loading. */
  static native void checkPatches();

  /** The memory that {@link NativeChanges} reads. */
  static native ByteBuffer changes();

  /** Adds all calls so far to the changes, and returns how many rows those have. */
  static native int collect();

  /** The same two, for the sites. */
  static native ByteBuffer siteChanges();

  static native int collectSites();

  /** By library id, how much of its anonymous mappings is resident. It is slow for large ones. */
  static native long[] residentBytes();

  /** The start and the end of the highest file mapping that starts below an address. */
  static native long @Nullable [] fileMappingBelow(long address);

  /** The figures of {@link NativeReadings.Malloc}, if the allocator has them. */
  static native long @Nullable [] mallocUsage();

  /** In the bytes of the file's name. */
  static native byte[] libraryName(int id);

  /** A quick sum, which may be off while other threads allocate. */
  static native long liveBytes(int space);

  static native long failures();

  static native int faults(int space);

  static native long missedFrees(int space);

  static native long lostCalls();
}
