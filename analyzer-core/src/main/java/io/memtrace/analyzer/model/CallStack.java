package io.memtrace.analyzer.model;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The frames of a stack, without memtrace's own. Equal stacks of one source are one object. */
public final class CallStack {
  /** Stands for bytes whose stack is not known. */
  public static final CallStack NONE = new CallStack(List.of());

  /** The outermost frame of a stack that was cut. */
  public static final String TRUNCATED = "(truncated)";

  private static final Pattern SYSTEM_LIBRARY =
      Pattern.compile("lib(c|stdc\\+\\+|c\\+\\+|c\\+\\+abi|pthread|dl)[.-]|ld-");

  private final List<String> frames;

  public CallStack(List<String> frames) {
    this.frames = List.copyOf(frames);
  }

  /** Outermost first, each as {@link Frames} describes. */
  public List<String> frames() {
    return frames;
  }

  public boolean isEmpty() {
    return frames.isEmpty();
  }

  /** Whether its outer frames are missing, so that it may stand for several callers. */
  public boolean isCut() {
    return !isEmpty() && frames.get(0).equals(TRUNCATED);
  }

  /**
   * The innermost library among its native frames, if it has those. The C and C++ libraries and the
   * loader allocate for their callers, so they count only if no caller is known.
   */
  public @Nullable String library() {
    String found = null;
    for (int i = frames.size() - 1; i >= 0 && Frames.isNative(frames.get(i)); i--) {
      String library = Frames.library(frames.get(i));
      if (library != null && !SYSTEM_LIBRARY.matcher(library).lookingAt()) {
        return library;
      }
      found = library != null ? library : found;
    }
    return found;
  }

  /** Its only frame, if that is a mark. */
  public @Nullable String mark() {
    return frames.size() == 1 && Frames.isMark(frames.get(0)) ? frames.get(0) : null;
  }

  /** The name of the pool's space, if it is the mark of the memory that a pool allocated. */
  public @Nullable String pool() {
    String mark = mark();
    return mark != null && mark.startsWith("(pool:") ? mark.substring(1, mark.length() - 1) : null;
  }
}
