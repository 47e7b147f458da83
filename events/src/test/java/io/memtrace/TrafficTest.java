package io.memtrace;

import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TrafficTest {
  private final Traffic traffic = new Traffic();
  private final ExecutorService pool = Executors.newSingleThreadExecutor();

  @AfterEach
  void stopPool() {
    pool.shutdownNow();
  }

  @Test
  void anEmptyAllocationCountsButAFailedOneAndAnEmptyCopyDoNot() {
    try (Observation observing = traffic.observe()) {
      Memtrace.allocated(Space.HOST, 0);
      Memtrace.allocationFailed(Space.PINNED, 17);
      Memtrace.copied(HOST_TO_DEVICE, 0);
    }

    assertThat(host()).isEqualTo(new AllocationTotals(1, 0, 0, 0, 0, 0, 0, true));
    assertThat(traffic.spaces()).containsExactly(Space.HOST);
    assertThat(traffic.copies(HOST_TO_DEVICE)).isEqualTo(new CopyTotals(0, 0));
  }

  @Test
  void aFreeGoesOnceToTheTrafficThatSawTheAllocation() throws Exception {
    Allocation unobserved = Memtrace.allocated(Space.HOST, 900);
    Allocation observed;
    try (Observation observing = traffic.observe()) {
      observed = Memtrace.allocated(Space.HOST, 13);
      unobserved.release();
    }
    Traffic other = new Traffic();
    try (Observation observing = other.observe()) {
      pool.submit(Memtrace.wrap(observed::release)).get();
      observed.release();
    }

    assertThat(host()).isEqualTo(new AllocationTotals(1, 1, 13, 13, 0, 0, 13, true));
    assertThat(other.spaces()).isEmpty();
  }

  @Test
  void aResetMakesWhatIsLiveTheInitialAndThePeak() {
    try (Observation observing = traffic.observe()) {
      Memtrace.allocated(Space.HOST, 100).release();
      Allocation kept = Memtrace.allocated(Space.HOST, 23);
      Memtrace.copied(DEVICE_TO_HOST, 5);
      traffic.resetInterval();
      kept.release();
    }

    assertThat(host()).isEqualTo(new AllocationTotals(0, 1, 0, 23, 23, 0, 23, true));
    assertThat(traffic.copies(DEVICE_TO_HOST)).isEqualTo(new CopyTotals(0, 0));
  }

  @Test
  void aFailedReleaseLeavesTheSpaceIncompleteForGood() {
    try (Observation observing = traffic.observe()) {
      Allocation stuck = Memtrace.allocated(Space.HOST, 29);
      stuck.releaseFailed();
      assertThat(host().liveBytes()).isEqualTo(29);
      stuck.release();
      traffic.resetInterval();
    }

    assertThat(host()).isEqualTo(new AllocationTotals(0, 0, 0, 0, 0, 0, 0, false));
  }

  @Test
  void aFailureAfterTheReleaseChangesNothing() {
    try (Observation observing = traffic.observe()) {
      Allocation gone = Memtrace.allocated(Space.HOST, 31);
      gone.release();
      gone.releaseFailed();
    }

    assertThat(host().complete()).isTrue();
  }

  @Test
  void anAddressThatIsStillLiveIsReleasedBeforeItIsReused() {
    try (Observation observing = traffic.observe()) {
      Memtrace.allocatedAt(Space.HOST, 0x40, 70);
      Memtrace.allocatedAt(Space.HOST, 0x40, 30);
      Memtrace.allocatedAt(Space.HOST, 0, 999);
      Memtrace.freedAt(Space.PINNED, 0x40);
      Memtrace.freedAt(Space.HOST, 0x80);
      assertThat(host()).isEqualTo(new AllocationTotals(2, 1, 100, 70, 0, 30, 70, true));
      Memtrace.freedAt(Space.named("host"), 0x40);
    }

    assertThat(host().liveBytes()).isZero();
  }

  @Test
  void observationsThatCloseOutOfOrderLeaveTheInnermostOpenOneCounting() {
    Traffic inner = new Traffic();
    Observation first = traffic.observe();
    Observation second = inner.observe();
    first.close();
    upload(3);
    try (Observation paused = Traffic.pause()) {
      upload(50);
    }
    second.close();
    upload(700);

    assertThat(inner.copies(HOST_TO_DEVICE)).isEqualTo(new CopyTotals(1, 3));
    assertThat(traffic.copies(HOST_TO_DEVICE)).isEqualTo(new CopyTotals(0, 0));
  }

  @Test
  void everyWayOfWrappingCarriesTheObservationAndLeavesThePoolWithout() throws Exception {
    try (Observation observing = traffic.observe();
        Scope request = Memtrace.begin("request")) {
      ExecutorService wrapped = Memtrace.wrap(pool);
      Callable<Integer> four = () -> upload(4);
      wrapped.execute(() -> upload(1));
      Memtrace.wrap((Executor) pool).execute(() -> upload(2));
      wrapped.invokeAll(List.of(four));
      wrapped.submit(() -> upload(8)).get();
      pool.submit(Memtrace.wrapCallable(() -> upload(16))).get();
      Executor inside = request.wrap(pool);
      CompletableFuture.runAsync(() -> upload(1000), pool)
          .thenRunAsync(() -> upload(32), inside)
          .get();
    }

    assertThat(traffic.copies(HOST_TO_DEVICE)).isEqualTo(new CopyTotals(6, 63));
  }

  @Test
  void aTaskWrappedOutsideAnyObservationIsNotSeenByTheOneThatRunsIt() {
    Runnable task = Memtrace.wrap(() -> Memtrace.copied(HOST_TO_DEVICE, 100));
    try (Observation observing = traffic.observe()) {
      task.run();
      upload(7);
    }

    assertThat(traffic.copies(HOST_TO_DEVICE)).isEqualTo(new CopyTotals(1, 7));
  }

  @Test
  void aWrappedServiceGivesBackTheTasksAsTheyWereSubmitted() {
    ExecutorService wrapped = Memtrace.wrap(pool);
    CountDownLatch never = new CountDownLatch(1);
    Runnable waiting = () -> upload(1);
    var unused = wrapped.submit(() -> never.await(1, TimeUnit.MINUTES));
    wrapped.execute(waiting);

    assertThat(wrapped.shutdownNow()).contains(waiting);
    assertThat(pool.isShutdown()).isTrue();
  }

  @Test
  void nullsAndNegativeSizesAreIgnored() {
    try (Observation observing = traffic.observe()) {
      Memtrace.allocated(null, 1).release();
      Memtrace.allocated(Space.HOST, -1).releaseFailed();
      Memtrace.allocationFailed(null, -1);
      Memtrace.allocatedAt(Space.HOST, 8, -1);
      Memtrace.freedAt(null, 8);
      Memtrace.copied(null, 1);
      Memtrace.copied(HOST_TO_DEVICE, -1);
    }

    assertThat(traffic.spaces()).isEmpty();
    assertThat(traffic.copies(HOST_TO_DEVICE)).isEqualTo(traffic.copies(null));
    assertThat(traffic.allocations(null)).isEqualTo(host());
    assertThat(Memtrace.snapshot().liveBytes(null)).isZero();
    assertThat(Memtrace.snapshot().holders(null)).isEmpty();
    assertThat(Memtrace.wrap((Runnable) null)).isNull();
  }

  @Test
  void equalNamesAreOneSpace() {
    try (Observation observing = traffic.observe()) {
      Memtrace.allocated(Space.device(3), 5);
      Memtrace.allocated(Space.named("device:3"), 6);
    }

    assertThat(traffic.allocations(Space.device(3)).liveBytes()).isEqualTo(11);
    assertThat(traffic.spaces()).containsExactly(Space.named("device:3"));
  }

  private AllocationTotals host() {
    return traffic.allocations(Space.HOST);
  }

  private static int upload(int bytes) {
    Memtrace.copied(HOST_TO_DEVICE, bytes);
    return bytes;
  }
}
