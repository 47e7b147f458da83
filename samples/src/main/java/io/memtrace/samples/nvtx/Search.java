package io.memtrace.samples.nvtx;

import java.nio.file.Path;

/** Calls {@code src/main/c/search.c}, whose library it is given. Neither knows of memtrace. */
public final class Search {
  private Search() {}

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("Name libsearch.so as the one argument. docs/nvtx.md builds it.");
      System.exit(2);
    }
    System.load(Path.of(args[0]).toAbsolutePath().toString());
    int status = search();
    System.out.println(status == 0 ? "Searched." : "CUDA's driver failed with status " + status);
    System.exit(status == 0 ? 0 : 1);
  }

  private static native int search();
}
