package io.memtrace.system.pools;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** The versions of Netty that the build fetches, and this package's programs moved onto others. */
final class Netty {
  private Netty() {}

  static Path[] latest() {
    return Traced.jars("netty-");
  }

  /** The jars in a folder that the module's {@code pom.xml} fills. */
  static Path[] fetched(String name) throws IOException {
    try (Stream<Path> jars = Files.list(Jvm.projectFile("system-tests/target/netty/" + name))) {
      return jars.toArray(Path[]::new);
    }
  }

  /** Writes this package's classes into a folder, as they would be if compiled against gRPC's. */
  static Path programsForGrpc(Path folder) throws IOException {
    String own = Netty.class.getPackageName().replace('.', '/');
    Path into = Files.createDirectories(folder.resolve("grpc").resolve(own));
    UnaryOperator<String> move =
        name -> name.replace("io/netty/", "io/grpc/netty/shaded/io/netty/");
    try (Stream<Path> files = Files.list(Jvm.locationOf(Netty.class).resolve(own))) {
      for (Path file : files.toList()) {
        Files.write(into.resolve(file.getFileName()), renamed(Files.readAllBytes(file), move));
      }
    }
    return folder.resolve("grpc");
  }

  /** A class file with other names for its types and its methods. */
  static byte[] renamed(byte[] classFile, UnaryOperator<String> rename) {
    Remapper names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String type) {
            return rename.apply(type);
          }

          @Override
          public String mapMethodName(String owner, String name, String descriptor) {
            return rename.apply(name);
          }
        };
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile).accept(new ClassRemapper(writer, names), 0);
    return writer.toByteArray();
  }
}
