package io.memtrace.analyzer.model;

/** The kinds of memory into which the kernel's map of a process splits its resident size. */
public enum ResidentKind {
  JAVA_HEAP("Java heap"),
  THREAD_STACKS("Thread stacks"),
  METASPACE("Metaspace"),
  CODE("Compiled code"),
  MALLOC_IN_USE("malloc, in use"),
  MALLOC_KEPT("malloc, kept"),
  MAPPED_FILES("Mapped files"),
  OTHER("Other");

  private final String label;

  ResidentKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
