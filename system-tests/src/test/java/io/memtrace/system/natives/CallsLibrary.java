package io.memtrace.system.natives;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the library behind {@link Calls}, and finds it in reports. */
public final class CallsLibrary {
  public static final String NAME = "libcalls.so";

  private CallsLibrary() {}

  /** Builds it in a folder, and returns the flag with which {@link Calls} finds it. */
  public static String flag(Path folder) {
    Machine.requireNativeLibrary();
    Path headers = Path.of(System.getProperty("java.home"), "include");
    Path library = folder.resolve(NAME);
    Path source = Jvm.projectFile("system-tests/src/test/c/natives/calls.c");
    Stream<Object> command =
        Stream.of(
            "cc",
            "-shared",
            "-fPIC",
            "-pthread",
            "-I" + headers,
            "-I" + headers.resolve("linux"),
            source,
            "-o",
            library);
    Child.run(command.map(String::valueOf).toList()).expect(0);
    return "-Dcalls=" + library;
  }

  /** The live bytes of a space, by library. */
  public static Map<String, Long> libraries(Reported report, String space) {
    JsonNode libraries = report.json().get("spaces").get(space).get("libraries");
    return libraries
        .valueStream()
        .collect(
            Collectors.toMap(
                entry -> entry.get("name").asText(), entry -> entry.get("live").asLong()));
  }
}
