package io.memtrace.system.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Holds some memory unless it is to be idle, and takes a MiB more for each line of its input. */
final class GrowingProgram {
  private static final List<Object> kept = new ArrayList<>();

  private GrowingProgram() {}

  public static void main(String[] args) throws IOException {
    if (System.getProperty("memtrace.idle") == null) {
      hoard();
      grow();
    }
    System.out.println("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (input.readLine() != null) {
      grow();
    }
  }

  private static void hoard() {
    try (Scope scope = Memtrace.scope("\u001b]2;title\u0007\"\\日本")) {
      kept.add(ByteBuffer.allocateDirect(9 << 20));
    }
    kept.add(Memtrace.allocated(Space.named("cache"), 5 << 20));
  }

  private static void grow() {
    kept.add(ByteBuffer.allocateDirect(1 << 20));
  }
}
