package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.NativeRanges.LARGE;
import static io.memtrace.system.cuda.checks.NativeRanges.SMALL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.List;

/** Checks what {@code memtrace analyze --blocks --format json} says of {@link NativeRanges}. */
public final class NativeRangesReport {
  private NativeRangesReport() {}

  /** Takes the report's file. */
  public static void main(String[] arguments) throws IOException {
    check(new ObjectMapper().readTree(new File(arguments[0])).at("/processes/0"));
    System.out.println("Answer: yes");
  }

  public static void check(JsonNode process) {
    equal(true, process.get("exact").asBoolean());
    equal(LARGE, process.at("/spaces/device:0/peak").asLong());
    equal(SMALL, process.at("/spaces/device:0/live").asLong());
    JsonNode blocks = process.get("blocks");
    equal(List.of("before", "large", "small", "too much"), blocks.findValuesAsText("label"));
    that(!blocks.get(0).has("gpu_usage"), "no reading before the device is used");
    equal(LARGE, blocks.at("/1/spaces/device:0/peak").asLong());
    equal(SMALL, blocks.at("/2/spaces/device:0/allocated").asLong());
    that(blocks.at("/2/gpu_usage").asLong() >= SMALL, "the device's usage");
    that(blocks.at("/2/gpu_delta").asLong() >= SMALL, "its growth");
    JsonNode failure = process.at("/failed_allocations/0");
    equal("too much", failure.at("/path/0").asText());
    equal("device:0", failure.get("space").asText());
    equal(Gpu.TOO_MUCH, failure.get("bytes").asLong());
  }
}
