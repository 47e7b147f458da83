package io.memtrace.internal.guard;

import org.jspecify.annotations.Nullable;

/**
 * Initialises classes before a report needs them. A class whose initialiser meets a full heap or
 * stack is unusable for good, and that may be one of the JDK's, which the program needs too.
 */
public final class Preload {
  private static final int PIECE = 32 << 10;
  private static final int PIECES = 16;

  /** Interpreted, these take some 35 KiB, which even a thread with a very small stack has. */
  private static final int FRAMES = 150;

  /** Repeated trials get the method compiled, which cuts its frame to a third. */
  private static final int FRAMES_AFTER_A_REFUSAL = 800;

  private static volatile boolean refused;

  /** Keeps the compiler from leaving the trial allocation out. */
  @SuppressWarnings("unused")
  private static volatile @Nullable Object trial;

  private Preload() {}

  /** Throws, with nothing spoilt, unless there is heap and stack enough to initialise classes. */
  public static void requireRoom() {
    try {
      trial = descend(refused ? FRAMES_AFTER_A_REFUSAL : FRAMES, 1, 2, 3, 4, 5, 6, 7, 8);
    } catch (StackOverflowError tooDeep) {
      refused = true;
      throw tooDeep;
    }
    trial = new byte[PIECES][PIECE];
    trial = null;
  }

  /**
   * Initialises classes of the library, wherever the build has moved it.
   *
   * @param folder their package, below {@code internal}
   * @param names their simple names, with spaces between
   */
  public static void own(String folder, String names) {
    String guard = Preload.class.getPackageName();
    String prefix = guard.substring(0, guard.lastIndexOf('.') + 1).concat(folder);
    classes(Preload.class, prefix, names);
  }

  /** Initialises those classes of a package that this JVM has, through a class's loader. */
  public static void classes(Class<?> user, String packageName, String names) {
    for (String name : names.split(" ", -1)) {
      try {
        Class.forName(packageName.concat(".").concat(name), true, user.getClassLoader());
      } catch (ClassNotFoundException otherVersion) {
        // The JDK's internals differ from release to release.
      }
    }
  }

  /** The values outlive the call, so that no compiler can make its frame small. */
  private static long descend(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    long sum = frames == 0 ? 0 : descend(frames - 1, b, c, d, e, f, g, h, a + frames);
    return (((((((sum * a) ^ b) * c) ^ d) * e) ^ f) * g) ^ h;
  }
}
