package io.memtrace.agent.threads;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.agent.threads.LiveThreads.Group;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThreadGrouperTest {
  private final ThreadGrouper grouper = new ThreadGrouper();

  @Test
  void onlyTheNumbersThatVaryBecomeN() {
    assertThat(group("pool-2-thread-1", "pool-13-thread-1", "main", "job $1 9fa3c", "job $1 04b7"))
        .isEqualTo(
            Map.of(
                new Group("pool-N-thread-1", 7), 2,
                new Group("main", 7), 1,
                new Group("job $1 N", 7), 2));
  }

  @Test
  void aGroupKeepsItsNameAsItShrinks() {
    group("worker-1", "worker-2");

    assertThat(group("worker-2")).isEqualTo(Map.of(new Group("worker-N", 7), 1));
  }

  @Test
  void threadsOfOneNameFromTwoStacksStayApart() {
    assertThat(grouper.group(List.of(new Group("Thread-1", 1), new Group("Thread-2", 2))))
        .containsOnlyKeys(new Group("Thread-1", 1), new Group("Thread-2", 2));
  }

  private Map<Group, Integer> group(String... names) {
    return grouper.group(Stream.of(names).map(name -> new Group(name, 7)).toList());
  }
}
