package io.memtrace.analyzer.model;

/**
 * How the user wants frames read.
 *
 * @param lines whether calls on two lines of one method are two frames of a path
 */
public record FrameOptions(boolean lines, OwnCode own) {
  public static final FrameOptions DEFAULT = new FrameOptions(false, OwnCode.DEFAULT);
}
