package io.memtrace.internal.context;

/** Follows each thread's current path, for code that cannot ask. It is part of a report. */
public interface PathListener {
  /** The id that stands for work outside any scope. */
  int UNSCOPED = 0;

  /** Called on the thread whose path it now is. */
  void pathChanged(int path);
}
