package consumer;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;

/** Keeps 1,009 bytes and borrows 70,001, and prints the name of the library's module. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    try (Scope load = Memtrace.scope("load")) {
      Memtrace.allocated(Space.HOST, 1_009);
      try (Scope parse = Memtrace.scope("parse")) {
        Allocation scratch = Memtrace.allocated(Space.HOST, 70_001);
        scratch.release();
      }
    }
    System.out.println(Memtrace.class.getModule().getName());
  }
}
