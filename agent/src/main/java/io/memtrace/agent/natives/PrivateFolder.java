package io.memtrace.agent.natives;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * A new folder on Linux that no other user can write to or swap.
 *
 * <p>Anyone may rename an entry of a folder such as Kubernetes' {@code emptyDir}, and put another
 * in its place. So this one is held open, and checked and used only through its descriptor in
 * {@code /proc}. It uses no channel and no {@code createTempDirectory}: those would make the JDK
 * read its network and security properties before the program has set them.
 */
final class PrivateFolder implements Closeable {
  private final Path name;
  private final DirectoryStream<Path> held;

  @SuppressWarnings("StreamResourceLeak") // It is closed with this folder.
  private PrivateFolder(Path name) throws IOException {
    this.name = name;
    this.held = Files.newDirectoryStream(name);
  }

  static PrivateFolder createIn(Path parent) throws IOException {
    Path name = parent.resolve("memtrace-" + Long.toHexString(System.nanoTime()));
    Files.createDirectory(
        name, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    return new PrivateFolder(name);
  }

  /** A path that leads to this folder whatever happens to its name, until it is closed. */
  Path path() throws IOException {
    try (DirectoryStream<Path> open = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : open) {
        if (isHeld(descriptor) && isPrivate(descriptor)) {
          return descriptor;
        }
      }
    }
    throw new IOException(name + " is not this user's alone");
  }

  @Override
  public void close() throws IOException {
    try (held) {
      for (Path file : held) {
        Files.delete(path().resolve(file.getFileName()));
      }
    }
    Files.delete(name);
  }

  private boolean isHeld(Path descriptor) throws IOException {
    try {
      return Files.readSymbolicLink(descriptor).endsWith(name.getFileName());
    } catch (NoSuchFileException closedMeanwhile) {
      return false;
    }
  }

  private static boolean isPrivate(Path folder) throws IOException {
    try (InputStream in = new FileInputStream("/proc/self/status")) {
      String status = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
      String user = status.substring(status.indexOf("\nUid:")).split("\t", 4)[2];
      return (Integer) Files.getAttribute(folder, "unix:uid") == Integer.parseUnsignedInt(user)
          && ((Integer) Files.getAttribute(folder, "unix:mode") & 0077) == 0;
    }
  }
}
