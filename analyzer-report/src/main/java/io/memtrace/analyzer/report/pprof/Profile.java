package io.memtrace.analyzer.report.pprof;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a {@code perftools.profiles.Profile}, whose field numbers are in pprof's profile.proto.
 */
final class Profile {
  private static final int SAMPLE_TYPE = 1;
  private static final int SAMPLE = 2;
  private static final int MAPPING = 3;
  private static final int LOCATION = 4;
  private static final int FUNCTION = 5;
  private static final int STRING_TABLE = 6;
  private static final int TIME_NANOS = 9;
  private static final int DURATION_NANOS = 10;
  private static final int COMMENT = 13;
  private static final int DEFAULT_SAMPLE_TYPE = 14;
  private static final int ONLY_MAPPING = 1;

  private record Place(String function, int line) {}

  private final OutputStream out;
  private final Protobuf profile = new Protobuf();
  private final Map<String, Integer> strings = new HashMap<>();
  private final Map<String, Integer> functions = new HashMap<>();
  private final Map<Place, Integer> locations = new HashMap<>();

  Profile(OutputStream out, TimeRange time) {
    this.out = out;
    string("");
    profile.number(TIME_NANOS, time.from()).number(DURATION_NANOS, time.nanos());
    // Its id and has_functions: pprof then looks for no binary to take names from.
    profile.message(MAPPING, new Protobuf().number(1, ONLY_MAPPING).number(7, 1));
  }

  void sampleType(String type, String unit, boolean isDefault) {
    profile.message(SAMPLE_TYPE, pair(string(type), string(unit)));
    if (isDefault) {
      profile.number(DEFAULT_SAMPLE_TYPE, string(type));
    }
  }

  void comment(String comment) {
    profile.number(COMMENT, string(comment));
  }

  /**
   * {@code stack} has the outermost name first and ends in so many frames. {@code values} has one
   * for each sample type.
   */
  void sample(List<String> stack, int frames, long[] values, String space) throws IOException {
    long[] leafFirst = new long[stack.size()];
    Arrays.setAll(leafFirst, i -> location(stack.get(stack.size() - 1 - i), i < frames));
    Protobuf label = pair(string("space"), string(space));
    profile.message(
        SAMPLE, new Protobuf().numbers(1, leafFirst).numbers(2, values).message(3, label));
    flush();
  }

  void flush() throws IOException {
    profile.drainTo(out);
  }

  private int location(String name, boolean isFrame) {
    return locations.computeIfAbsent(
        isFrame ? new Place(Frames.method(name), Frames.line(name)) : new Place(name, 0),
        place -> {
          int id = locations.size() + 1;
          profile.message(
              LOCATION,
              pair(id, ONLY_MAPPING).message(4, pair(function(place.function), place.line)));
          return id;
        });
  }

  /** A function has no system name, or pprof would take a label for C++ and shorten it. */
  private int function(String name) {
    return functions.computeIfAbsent(
        name,
        unused -> {
          int id = functions.size() + 1;
          profile.message(FUNCTION, pair(id, string(Text.label(name))));
          return id;
        });
  }

  private int string(String text) {
    return strings.computeIfAbsent(
        text,
        unused -> {
          profile.text(STRING_TABLE, text);
          return strings.size();
        });
  }

  private static Protobuf pair(long first, long second) {
    return new Protobuf().number(1, first).number(2, second);
  }
}
