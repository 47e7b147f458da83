package tested;

import io.memtrace.junit.NoLeaks;
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;

@NoLeaks
class ExporterTest {
  @Test
  void forgetsToRelease() {
    PooledByteBufAllocator.DEFAULT.directBuffer(7001);
  }

  @Test
  void forgetsToEnd() {
    new Deflater().finish();
  }

  @Test
  void tidiesUp() {
    PooledByteBufAllocator.DEFAULT.directBuffer(7001).release();
    new Deflater().end();
    ByteBuffer.allocateDirect(7001).clear();
  }
}
