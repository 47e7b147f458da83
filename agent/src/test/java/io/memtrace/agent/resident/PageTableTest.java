package io.memtrace.agent.resident;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTableTest {
  private static final int PAGE = 4096;

  /** A field, so that it stays mapped. */
  private ByteBuffer pages;

  @Test
  void eachPartOfARegionHasThePagesThatWereTouchedThere(@TempDir Path folder) throws IOException {
    assumeTrue(
        Files.exists(Path.of("/proc/self/pagemap"))
            && System.getProperty("os.arch").equals("amd64"),
        "it needs Linux's page table, with pages of 4 KiB");
    Path file = folder.toRealPath().resolve("pages");
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      pages = channel.map(FileChannel.MapMode.PRIVATE, 0, 5000 * PAGE);
    }
    for (int page : new int[] {0, 1, 1999, 2000, 3500, 4999}) {
      pages.put(page * PAGE, (byte) 1);
    }
    Region region = regionOf(file);
    long border = region.start() + 2000 * PAGE;
    PageTable table = new PageTable(PAGE);

    assertThat(table.residentBetween(region, region.start(), border)).isEqualTo(3 * PAGE);
    assertThat(table.residentBetween(region, border, region.end() - PAGE)).isEqualTo(2 * PAGE);
  }

  private static Region regionOf(Path file) throws IOException {
    try (InputStream smaps = Files.newInputStream(Path.of("/proc/self/smaps"))) {
      return new SmapsReader()
          .read(smaps).stream()
              .filter(region -> region.name().equals(file.toString()))
              .findFirst()
              .orElseThrow();
    }
  }
}
