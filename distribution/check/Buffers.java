import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;

/**
 * A program that knows nothing of memtrace. It holds 7,000,003 bytes in a direct buffer, maps
 * 1,500,007 bytes of a file, and never ends 100 deflaters.
 */
final class Buffers {
  private static final List<Object> HELD = new ArrayList<>();

  /** With {@code wait}, it goes on allocating until there is a file named {@code stop}. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    fill();
    map();
    leak();
    Runtime.getRuntime().addShutdownHook(new Thread(Buffers::finish));
    Files.writeString(Path.of("arguments"), String.join("|", arguments));
    Files.writeString(Path.of("pid"), Long.toString(ProcessHandle.current().pid()));
    while (List.of(arguments).contains("wait") && !new File("stop").exists()) {
      HELD.add(ByteBuffer.allocateDirect(100_003));
      Thread.sleep(100);
    }
  }

  private static void fill() {
    HELD.add(ByteBuffer.allocateDirect(7_000_003));
  }

  private static void map() throws IOException {
    Path modules = Path.of(System.getProperty("java.home"), "lib", "modules");
    try (FileChannel file = FileChannel.open(modules)) {
      HELD.add(file.map(FileChannel.MapMode.READ_ONLY, 0, 1_500_007));
    }
  }

  private static void leak() {
    for (int i = 0; i < 100; i++) {
      HELD.add(new Deflater());
    }
  }

  /** It takes long enough for a kill to come first. */
  private static void finish() {
    try {
      Thread.sleep(200);
      Files.writeString(Path.of("finished"), "");
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
