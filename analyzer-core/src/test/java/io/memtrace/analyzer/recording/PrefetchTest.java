package io.memtrace.analyzer.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PrefetchTest {
  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void closingFreesAReaderFromATaskThatNeverBegan() throws InterruptedException {
    CountDownLatch began = new CountDownLatch(1);
    Prefetch<Integer> results =
        new Prefetch<>(
            2,
            2,
            index -> {
              began.countDown();
              while (!Thread.interrupted()) {
                LockSupport.park();
              }
              return index;
            });
    began.await();

    results.close();

    assertThat(results.next()).isZero();
    assertThatThrownBy(results::next).isInstanceOf(CancellationException.class);
  }
}
