package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.Direction;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Checks what {@code memtrace analyze --blocks --format json} says of {@link TwoDevices}. */
public final class TwoDevicesReport {
  private static final List<String> RUNS =
      List.of("runtime", "driver", "runtime with exceptions", "driver with exceptions");

  private TwoDevicesReport() {}

  /** Takes the report's file. */
  public static void main(String[] arguments) throws IOException {
    check(new ObjectMapper().readTree(new File(arguments[0])).at("/processes/0"));
    System.out.println("Answer: yes");
  }

  public static void check(JsonNode process) {
    equal(true, process.get("exact").asBoolean());
    boolean two = process.get("spaces").has("device:1");
    List<String> expected =
        List.of(
            two
                ? "allocate device:0 +1000 -0 device:1 +30000 -0 pinned +500 -0"
                : "allocate device:0 +31000 -0 pinned +500 -0",
            "resize device:0 +2000 -1000 device_to_device 1000",
            "copy host_to_host 11 host_to_device 22 device_to_host 44 device_to_device 33",
            "fail",
            two ? "free device:0 +0 -2000 device:1 +0 -30000" : "free device:0 +0 -32000",
            "end pinned +0 -500");
    JsonNode blocks = process.get("blocks");
    equal(RUNS.size() * 7, blocks.size());
    for (int run = 0; run < RUNS.size(); run++) {
      equal(RUNS.get(run), blocks.get(7 * run).get("label").asText());
      for (int i = 0; i < expected.size(); i++) {
        equal(expected.get(i), describe(blocks.get(7 * run + 1 + i)));
      }
      that(blocks.get(7 * run + 2).get("gpu_usage").asLong() > 2000, "a reading of the resize");
      JsonNode failure = process.get("failed_allocations").get(run);
      equal(
          List.of(RUNS.get(run), "fail", "device:0", Long.toString(TOO_MUCH)),
          Stream.of("/path/0", "/path/1", "/space", "/bytes")
              .map(key -> failure.at(key).asText())
              .toList());
    }
  }

  private static String describe(JsonNode block) {
    StringBuilder text = new StringBuilder(block.get("label").asText());
    for (String space : List.of("device:0", "device:1", "pinned")) {
      long allocated = block.at("/spaces/" + space + "/allocated").asLong();
      long freed = block.at("/spaces/" + space + "/freed").asLong();
      if (allocated + freed != 0) {
        text.append(" " + space + " +" + allocated + " -" + freed);
      }
    }
    for (Direction direction : Direction.values()) {
      String name = direction.name().toLowerCase(Locale.ROOT);
      if (block.path("copies").has(name)) {
        text.append(" " + name + " " + block.at("/copies/" + name + "/bytes"));
      }
    }
    return text.toString();
  }
}
