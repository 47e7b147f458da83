package io.memtrace.system.agent;

import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.Security;
import java.time.ZoneId;
import java.util.TimeZone;

/** Sets each KEY=VALUE after the first argument, a file to write, and prints what took effect. */
final class SettingProgram {
  private static final int WRITTEN = 4 << 20;

  private SettingProgram() {}

  public static void main(String[] args) throws IOException {
    System.out.println("given " + System.getProperty("user.timezone"));
    for (int i = 1; i < args.length; i++) {
      String[] pair = args[i].split("=", 2);
      System.setProperty(pair[0], pair[1]);
    }
    System.out.println("zone " + ZoneId.systemDefault());
    System.out.println("security " + Security.getProperty("chosen"));
    Traffic traffic = new Traffic();
    try (Observation observing = traffic.observe();
        var channel = Files.newByteChannel(Path.of(args[0]), StandardOpenOption.WRITE)) {
      channel.write(ByteBuffer.allocate(WRITTEN));
    }
    boolean cached = traffic.allocations(Space.HOST).liveBytes() >= WRITTEN;
    System.out.println("cached " + cached);
  }

  /** As an agent that comes before memtrace's. */
  public static void premain(String zone) {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
  }
}
