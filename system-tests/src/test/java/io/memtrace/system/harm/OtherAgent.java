package io.memtrace.system.harm;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;

/** Somebody else's agent, whose transformer works off the heap as classes load. */
public final class OtherAgent implements ClassFileTransformer {
  /** What it does for each class. */
  static volatile Runnable work = () -> {};

  /** Given a file, it writes there for each class, through NIO's temporary direct buffers. */
  public static void premain(String file, Instrumentation instrumentation) {
    if (file != null) {
      work = () -> write(Path.of(file));
      work.run();
    }
    instrumentation.addTransformer(new OtherAgent());
  }

  public static void main(String[] args) {
    System.out.println("reached main");
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
    work.run();
    return null;
  }

  private static void write(Path file) {
    try {
      Files.write(file, new byte[777]);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
