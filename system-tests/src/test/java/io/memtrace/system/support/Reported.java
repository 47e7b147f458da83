package io.memtrace.system.support;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One process of a JSON report. */
public record Reported(JsonNode json) {
  public static List<Reported> parse(String report) {
    return tree(report).get("processes").valueStream().map(Reported::new).toList();
  }

  public static JsonNode tree(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError("not JSON: " + json, e);
    }
  }

  /** A figure of a process, a path or a block, which must be there. */
  public static long figure(JsonNode entry, String space, String name) {
    JsonNode figure = entry.path("spaces").path(space).path(name);
    if (!figure.isIntegralNumber()) {
      throw new AssertionError("no " + name + " in " + space + " among " + entry.get("spaces"));
    }
    return figure.asLong();
  }

  /** Whether the report leaves a space out for a path, as it does where there is nothing to say. */
  public boolean absent(String path, String space) {
    return !path(path).get("spaces").has(space);
  }

  public boolean exact() {
    return json.get("exact").asBoolean();
  }

  /** The codes of its warnings, but for the one that an agent built with no C compiler causes. */
  public List<String> warnings() {
    return json.get("warnings").findValuesAsText("code").stream()
        .filter(code -> Machine.hasNativeLibrary() || !code.equals("not-tracked"))
        .toList();
  }

  /** The messages of its warnings, a line each. */
  public String messages() {
    return String.join("\n", json.get("warnings").findValuesAsText("message"));
  }

  /** A figure of the whole process. */
  public long figure(String space, String name) {
    return figure(json, space, name);
  }

  /** A figure of the path whose labels, joined with slashes, are {@code path}. */
  public long figure(String path, String space, String name) {
    return figure(path(path), space, name);
  }

  /** Some of a path's figures in one space. */
  public List<Long> figures(String path, String space, String... names) {
    return Stream.of(names).map(name -> figure(path, space, name)).toList();
  }

  public JsonNode path(String path) {
    JsonNode entry = paths().get(path);
    if (entry == null) {
      throw new AssertionError("no path " + path + " among " + paths().keySet());
    }
    return entry;
  }

  /** Each path by its labels, joined with slashes. */
  public Map<String, JsonNode> paths() {
    List<String> names = new ArrayList<>();
    Map<String, JsonNode> paths = new LinkedHashMap<>();
    for (JsonNode entry : json.get("paths")) {
      String above =
          entry.has("parent_index") ? names.get(entry.get("parent_index").asInt()) + "/" : "";
      names.add(above + entry.get("label").asText());
      paths.put(names.get(names.size() - 1), entry);
    }
    return paths;
  }

  public List<JsonNode> blocks() {
    return json.get("blocks").valueStream().toList();
  }
}
