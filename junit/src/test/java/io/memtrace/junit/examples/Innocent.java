package io.memtrace.junit.examples;

import io.memtrace.junit.NoLeaks;
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NoLeaks
public class Innocent {
  private static final List<Object> KEPT = new ArrayList<>();

  private static final class Tables {
    static final ByteBuffer TABLE = ByteBuffer.allocateDirect(5000);
    static final Deflater SHARED = new Deflater();
  }

  private final List<ByteBuffer> field = new ArrayList<>();

  @Test
  void droppedBuffer() {
    ByteBuffer.allocateDirect(1 << 20).put((byte) 1);
  }

  @Test
  void bufferInAField() {
    field.add(ByteBuffer.allocateDirect(1 << 20));
  }

  @Test
  void bufferThatAnEndedThreadUsed() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(100);
    Threads.runToEnd(new Thread(() -> buffer.put((byte) 1)));
  }

  @Test
  void arenas() throws Exception {
    Arenas.allocate(5000, true).close();
    Arenas.allocate(5000, false);
  }

  @Test
  void classLoading() throws Exception {
    URL jar = PooledByteBufAllocator.class.getProtectionDomain().getCodeSource().getLocation();
    URLClassLoader loader = new URLClassLoader(new URL[] {jar}, null);
    KEPT.add(loader);
    KEPT.add(loader.loadClass("io.netty.buffer.ByteBufAllocator"));
  }

  @Test
  void classInitialisation() {
    Tables.TABLE.clear();
    Tables.SHARED.reset();
  }

  @Test
  void archiveThatStaysOpen(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("a.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      out.putNextEntry(new ZipEntry("a"));
      out.write(new byte[1 << 20]);
    }
    ZipFile archive = new ZipFile(file.toFile());
    KEPT.add(archive);
    try (InputStream in = archive.getInputStream(archive.getEntry("a"))) {
      in.readAllBytes();
    }
  }

  @Test
  void nioCaches(@TempDir Path folder) throws Exception {
    Files.readAllBytes(Files.write(folder.resolve("a"), new byte[3 << 20]));
  }

  @Test
  void nettyWarmUp() {
    PooledByteBufAllocator pooled = new PooledByteBufAllocator(true);
    AdaptiveByteBufAllocator adaptive = new AdaptiveByteBufAllocator();
    KEPT.addAll(List.of(pooled, adaptive));
    pooled.directBuffer(512).release();
    adaptive.directBuffer(512).release();
  }

  @Test
  void arrowWarmUp() {
    try (RootAllocator allocator = new RootAllocator();
        ArrowBuf buffer = allocator.buffer(1 << 20)) {
      buffer.setByte(0, 1);
    }
  }

  @Test
  void closedStream() throws Exception {
    try (GZIPOutputStream out = new GZIPOutputStream(new ByteArrayOutputStream())) {
      out.write(1);
    }
  }
}
