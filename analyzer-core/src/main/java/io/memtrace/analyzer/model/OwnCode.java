package io.memtrace.analyzer.model;

import io.memtrace.analyzer.UsageException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells the program's own frames from those of the JDK and of {@link KnownLibraries}.
 *
 * @param packages the packages or classes that the user calls their own. In a stack that has a
 *     frame of theirs, no other frame is own code
 */
public record OwnCode(List<String> packages) {
  public static final OwnCode DEFAULT = new OwnCode(List.of());

  /** Reads the values of {@code --own}, which may be written as "com/shop" or "com.shop.*". */
  public static OwnCode parse(List<String> packages) {
    List<String> names =
        packages.stream().map(name -> name.replace('/', '.').replaceFirst("[.*]+$", "")).toList();
    if (names.contains("")) {
      throw new UsageException("--own needs a package or a class, such as com.example");
    }
    return new OwnCode(names);
  }

  /** Whether a frame is own code, as far as can be told without its stack. */
  public boolean isOwn(String frame) {
    return packages.isEmpty() ? isUnknown(frame) : isNamed(frame);
  }

  /** Tells the own frames of one stack. */
  public Predicate<String> within(List<String> frames) {
    return frames.stream().anyMatch(this::isNamed) ? this::isNamed : OwnCode::isUnknown;
  }

  /** Where the innermost own frame lies among frames that have the outermost first, or -1. */
  public int indexIn(List<String> frames) {
    Predicate<String> own = within(frames);
    int index = frames.size() - 1;
    while (index >= 0 && !own.test(frames.get(index))) {
      index--;
    }
    return index;
  }

  /** For example {@code Exporter.handle:41}; null if the stack has no own frame. */
  public @Nullable String siteOf(CallStack stack) {
    int index = indexIn(stack.frames());
    return index < 0 ? null : Frames.brief(stack.frames().get(index));
  }

  /**
   * The method that the site called, such as {@code Deflater.<init>}. In a stack with no own frame
   * it is the innermost one outside the JDK, or else the innermost.
   */
  public @Nullable String through(CallStack stack) {
    List<String> frames = stack.frames();
    int site = indexIn(frames);
    int index = site >= 0 ? site + 1 : innermostOutsideJdk(frames);
    return index < 0 || index >= frames.size() || Frames.isMark(frames.get(index))
        ? null
        : Frames.brief(Frames.method(frames.get(index)));
  }

  private static int innermostOutsideJdk(List<String> frames) {
    for (int i = frames.size() - 1; i >= 0; i--) {
      if (!KnownLibraries.isJdk(frames.get(i)) && !Frames.isMark(frames.get(i))) {
        return i;
      }
    }
    return frames.size() - 1;
  }

  private boolean isNamed(String frame) {
    for (String name : packages) {
      if (frame.startsWith(name + ".") || frame.startsWith(name + "$")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isUnknown(String frame) {
    return !Frames.isMark(frame) && !Frames.isNative(frame) && !KnownLibraries.include(frame);
  }
}
