package io.memtrace.system.core;

import io.memtrace.Allocation;
import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.system.core.History.Block;
import io.memtrace.system.core.History.Memory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Does random things with the library on three threads, one at a time, and writes them down. */
final class RandomProgram implements AutoCloseable {
  static final List<String> SPACES = List.of("model pool", "device:41");
  static final List<String> LABELS = List.of("model-a", "model-b");

  private record Worker(ExecutorService thread, Deque<Open> scopes) {}

  private record Open(Block block, Scope scope) {}

  private record Live(Memory memory, Allocation token) {}

  final History history = new History();

  private final Random random;
  private final List<Worker> workers =
      Stream.generate(() -> new Worker(Executors.newSingleThreadExecutor(), new ArrayDeque<>()))
          .limit(3)
          .toList();
  private final List<Live> live = new ArrayList<>();
  private final List<Runnable> tasks = new ArrayList<>();
  private final List<Open> requests = new ArrayList<>();

  RandomProgram(Random random) {
    this.random = random;
  }

  void run(int steps) {
    for (int i = 0; i < steps; i++) {
      Worker worker = workers.get(random.nextInt(workers.size()));
      CompletableFuture.runAsync(() -> step(worker.scopes), worker.thread).join();
    }
  }

  /** Leaves the ledger, which all tests in this JVM share, with nothing live. */
  @Override
  public void close() {
    live.forEach(each -> each.token.release());
    workers.forEach(worker -> worker.thread.shutdown());
  }

  private void step(Deque<Open> scopes) {
    Block here = scopes.isEmpty() ? null : scopes.peek().block;
    int roll = random.nextInt(12);
    if (roll < 2 && scopes.size() < 3) {
      scopes.push(open(here, true));
    } else if (roll < 4 && !scopes.isEmpty()) {
      end(scopes.pop());
    } else if (roll == 4) {
      tasks.add(Memtrace.wrap(() -> visit(here)));
    } else if (roll == 5 && !tasks.isEmpty()) {
      takeOne(tasks).run();
    } else if (roll == 6) {
      requests.add(open(here, false));
    } else if (roll == 7 && !requests.isEmpty()) {
      Open request = requests.get(random.nextInt(requests.size()));
      try (Scope.Entry inside = request.scope.enter()) {
        visit(request.block);
      }
    } else if (roll == 8 && !requests.isEmpty()) {
      end(takeOne(requests));
    } else {
      work(here);
    }
  }

  private void visit(Block block) {
    work(block);
    Open inner = open(block, true);
    work(inner.block);
    end(inner);
  }

  private void work(Block here) {
    int roll = random.nextInt(8);
    long bytes = random.nextLong(1L << random.nextInt(36));
    if (roll < 3 && !live.isEmpty()) {
      Live freed = takeOne(live);
      freed.memory.freed = ++history.now;
      freed.memory.freedIn = here;
      freed.token.release();
    } else if (roll == 3) {
      history.copies.add(new History.Copy(here, bytes, ++history.now));
      Memtrace.copied(Direction.DEVICE_TO_DEVICE, bytes);
    } else {
      Memory memory = new Memory(here, SPACES.get(random.nextInt(2)), bytes, ++history.now);
      history.memory.add(memory);
      live.add(new Live(memory, Memtrace.allocated(Space.named(memory.space), bytes)));
    }
  }

  private Open open(Block parent, boolean current) {
    Block block = new Block(parent, LABELS.get(random.nextInt(2)), ++history.now);
    history.blocks.add(block);
    return new Open(block, current ? Memtrace.scope(block.label) : Memtrace.begin(block.label));
  }

  private void end(Open open) {
    open.block.ended = ++history.now;
    open.scope.close();
  }

  private <T> T takeOne(List<T> list) {
    return list.remove(random.nextInt(list.size()));
  }
}
