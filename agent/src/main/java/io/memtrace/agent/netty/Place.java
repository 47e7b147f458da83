package io.memtrace.agent.netty;

import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/**
 * Where a buffer was retained, released or handed to.
 *
 * @param stack what a report shows
 * @param method whose doing it was, as {@code package.Class.method}
 */
record Place(Stack stack, String method) {
  /**
   * The place of a call that the program made. It is null where one of Netty's own handlers made
   * it: the program's frames further out merely passed the message on.
   *
   * @param netty Netty's package, with its dot
   */
  static @Nullable Place of(Stack stack, String netty) {
    for (int i = 0; i < stack.depth(); i++) {
      String frame = Sites.STACKS.text(stack, i);
      if (!frame.startsWith(netty) && !isOfTheJdkOrTheAgent(frame)) {
        return new Place(stack, withoutLine(frame));
      }
      if (frame.startsWith("channel.AbstractChannelHandlerContext.", netty.length())) {
        return null;
      }
    }
    return null;
  }

  /** Whether it is the end of the pipeline, where a buffer waits to be written. */
  boolean isTransport() {
    return method.endsWith("$HeadContext.write");
  }

  /** Whether another place is in this one's class, or in an anonymous class of that. */
  boolean sharesClassWith(Place other) {
    int end = method.lastIndexOf('.');
    if (!other.method.regionMatches(0, method, 0, end) || other.method.length() < end + 2) {
      return false;
    }
    char next = other.method.charAt(end + 1);
    return other.method.charAt(end) == '.'
        || (other.method.charAt(end) == '$' && next >= '0' && next <= '9');
  }

  /** Whether another place's method is on this one's stack. */
  boolean liesInside(Place other) {
    for (int i = 0; i < stack.depth(); i++) {
      if (withoutLine(Sites.STACKS.text(stack, i)).equals(other.method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOfTheJdkOrTheAgent(String frame) {
    return frame.startsWith("io.memtrace.agent.")
        || frame.startsWith("java.")
        || frame.startsWith("jdk.")
        || frame.startsWith("(");
  }

  private static String withoutLine(String frame) {
    int colon = frame.lastIndexOf(':');
    return colon < 0 ? frame : frame.substring(0, colon);
  }
}
