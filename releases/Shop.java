import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/**
 * A program written against release 0.1.0, in sizes that are easy to tell apart. With {@code late
 * SETTINGS FILE} it records only its serving, and with {@code killed} it halts at the end.
 */
public final class Shop {
  private static final Space POOL = Space.named("pool");
  private static final Space GPU = Space.device(0);

  private static ByteBuffer index;

  public static void main(String[] args) throws Exception {
    String mode = args.length == 0 ? "" : args[0];
    Traffic traffic = new Traffic();
    try (Observation observing = traffic.observe()) {
      load();
      if (mode.equals("late")) {
        try (Recording recording = new Recording(Configuration.create(Path.of(args[1])))) {
          recording.start();
          serve();
          recording.dump(Path.of(args[2]));
        }
      } else {
        serve();
      }
    }
    System.out.println(traffic.allocations(POOL).liveBytes() + " in the pool");
    System.out.println(traffic.copies(Direction.HOST_TO_DEVICE).bytes() + " copied");
    System.out.println(traffic.spaces().contains(Space.HOST) ? "sees host" : "sees no host");
    if (mode.equals("killed")) {
      // JFR flushes once a second.
      Thread.sleep(3000);
      Runtime.getRuntime().halt(0);
    }
  }

  static void load() {
    try (Scope load = Memtrace.scope("load")) {
      Memtrace.allocated(POOL, 1009);
      try (Scope parse = Memtrace.scope("parse")) {
        Allocation text = Memtrace.allocated(POOL, 70_001);
        buildIndex();
        text.release();
      }
    }
  }

  static void buildIndex() {
    index = ByteBuffer.allocateDirect(300_007);
  }

  static void serve() throws InterruptedException {
    for (int i = 0; i < 3; i++) {
      Scope request = Memtrace.begin("request");
      Thread worker;
      try (Scope.Entry inside = request.enter()) {
        worker = new Thread(Memtrace.wrap((Runnable) Shop::answer));
      }
      worker.start();
      worker.join();
      request.close();
    }
    Memtrace.allocationFailed(GPU, 1L << 40);
  }

  static void answer() {
    Memtrace.allocatedAt(GPU, 0x1000, 5003);
    Memtrace.copied(Direction.HOST_TO_DEVICE, 401);
    Memtrace.freedAt(GPU, 0x1000);
    Memtrace.allocated(POOL, 13);
  }
}
