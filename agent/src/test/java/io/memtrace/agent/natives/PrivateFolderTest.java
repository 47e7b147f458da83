package io.memtrace.agent.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs /proc")
class PrivateFolderTest {
  @TempDir Path parent;

  @Test
  void itsPathStillLeadsToItAfterAnotherFolderHasTakenItsName() throws IOException {
    try (PrivateFolder folder = PrivateFolder.createIn(parent)) {
      Path file = Files.writeString(folder.path().resolve("library"), "ours");
      Path name = folder.path().toRealPath();

      Path moved = Files.move(name, parent.resolve("moved"));
      Path swapped = Files.writeString(Files.createDirectory(name).resolve("library"), "theirs");

      assertThat(Files.readString(file)).isEqualTo("ours");
      Files.delete(swapped);
      Files.delete(name);
      Files.move(moved, name);
    }
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void aFolderThatOthersMayWriteToIsRefused() throws IOException {
    try (PrivateFolder folder = PrivateFolder.createIn(parent)) {
      Files.setPosixFilePermissions(folder.path(), PosixFilePermissions.fromString("rwxrwx---"));

      assertThatIOException().isThrownBy(folder::path).withMessageContaining("not this user's");
    }
  }
}
