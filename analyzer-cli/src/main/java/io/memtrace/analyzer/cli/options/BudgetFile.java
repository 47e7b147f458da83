package io.memtrace.analyzer.cli.options;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.budget.Budget;
import io.memtrace.analyzer.budget.Limit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads budgets from JSON as people save it. Nothing that it does not understand is skipped. */
public final class BudgetFile {
  private static final String EXAMPLE =
      "{\"budgets\": [{\"path\": \"solve\", \"max\": {\"peak\": \"2GiB\"}}]}";
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private BudgetFile() {}

  public static List<Budget> read(Path file) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = JSON.createParser(in)) {
      JsonNode root = JSON.readTree(parser);
      if (parser.nextToken() != null) {
        throw new UsageException(
            "line " + parser.currentTokenLocation().getLineNr() + " follows the end of the JSON");
      }
      return budgets(root);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String line = at == null ? "" : ", line " + at.getLineNr();
      // The parser goes on with its own source positions and switches, which help no user.
      String cause =
          e.getOriginalMessage().replaceFirst("(?s)( \\((for|start marker)|: enable `).*", "");
      throw new UsageException(file + line + ": " + cause + ". A budget file reads " + EXAMPLE);
    } catch (IOException e) {
      throw new UsageException(
          "cannot read the budget file " + file + ": " + DataException.reason(e));
    } catch (UsageException e) {
      throw new UsageException(file + ": " + e.getMessage());
    }
  }

  private static List<Budget> budgets(@Nullable JsonNode root) {
    if (root != null) {
      refuseUnknownKeys(root, List.of("budgets"));
    }
    if (root == null || !root.path("budgets").isArray() || root.path("budgets").isEmpty()) {
      throw new UsageException("it lists no budget. A budget file reads " + EXAMPLE);
    }
    List<Budget> budgets = new ArrayList<>();
    for (JsonNode entry : root.path("budgets")) {
      try {
        budgets.add(budget(entry));
      } catch (UsageException e) {
        throw new UsageException("budget " + (budgets.size() + 1) + ": " + e.getMessage());
      }
    }
    return budgets;
  }

  private static Budget budget(JsonNode entry) {
    refuseUnknownKeys(entry, List.of("path", "space", "max"));
    List<Limit> limits = new ArrayList<>();
    for (Map.Entry<String, JsonNode> limit : entry.path("max").properties()) {
      JsonNode amount = limit.getValue();
      limits.add(
          Limit.of(limit.getKey(), amount.isTextual() ? amount.asText() : amount.toString()));
    }
    if (limits.isEmpty()) {
      throw new UsageException("it has no limit. Add one, such as \"max\": {\"peak\": \"2GiB\"}");
    }
    return new Budget(text(entry, "path"), text(entry, "space"), limits);
  }

  private static @Nullable String text(JsonNode entry, String key) {
    JsonNode value = entry.get(key);
    if (value != null && !value.isTextual()) {
      throw new UsageException(
          "\"" + key + "\" is " + value + ". Give it one string, or leave it out");
    }
    return value == null ? null : value.asText();
  }

  private static void refuseUnknownKeys(JsonNode object, List<String> known) {
    for (Map.Entry<String, JsonNode> property : object.properties()) {
      if (!known.contains(property.getKey())) {
        throw new UsageException(
            "unknown key \"%s\". Here it may be: %s"
                .formatted(property.getKey(), String.join(", ", known)));
      }
    }
  }
}
