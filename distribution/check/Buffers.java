import java.nio.ByteBuffer;

/** A program that knows nothing of memtrace, and holds 7,000,003 bytes in a direct buffer. */
final class Buffers {
  private static ByteBuffer held;

  public static void main(String[] arguments) {
    fill();
  }

  private static void fill() {
    held = ByteBuffer.allocateDirect(7_000_003);
  }
}
