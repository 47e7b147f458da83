package io.memtrace.analyzer.attach;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * What the agent in a running JVM says of its ledger.
 *
 * @param lateStart when it was loaded, in milliseconds since the epoch; 0 if it began with the JVM
 * @param notices what it has left alone, and why
 */
public record AgentStatus(
    long lateStart, long lostReports, List<String> notices, List<Space> spaces) {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  /**
   * What one space holds.
   *
   * @param holders the largest, in order
   * @param unlisted how many smaller ones there are
   */
  public record Space(
      String name, long live, boolean complete, List<Holder> holders, int unlisted) {}

  /**
   * What a site holds on a path.
   *
   * @param stack the one of its {@code stacks} that holds most, namely {@code stackLive}
   * @param library the native library that allocated at that stack
   */
  public record Holder(
      String space,
      List<String> path,
      @Nullable String site,
      @Nullable String lastSeen,
      long live,
      long count,
      boolean estimated,
      int stacks,
      CallStack stack,
      long stackLive,
      @Nullable String library) {
    /** It is the same in each status. */
    public List<?> key() {
      return Arrays.asList(space, path, site, lastSeen, stack.mark());
    }
  }

  /** The text comes from {@code StatusJson}, in the agent of any later version too. */
  static AgentStatus parse(long pid, String text) {
    if (text.isEmpty()) {
      throw new DataException(
          "the heap of process " + pid + " is too full for the agent to answer");
    }
    try {
      JsonNode root = MAPPER.readTree(text);
      List<String> frames =
          list(
              root.path("frames"), frame -> Frames.isLeftOut(frame.asText()) ? "" : frame.asText());
      return new AgentStatus(
          root.path("late_start").asLong(),
          root.path("lost").asLong(),
          list(root.path("notices"), JsonNode::asText),
          list(root.path("spaces"), space -> space(space, frames)));
    } catch (JsonProcessingException | IndexOutOfBoundsException garbled) {
      throw new DataException(
          "cannot read the agent's answer from process " + pid + "; use memtrace of its version");
    }
  }

  private static Space space(JsonNode space, List<String> frames) {
    String name = space.path("name").asText();
    return new Space(
        name,
        space.path("live").asLong(),
        space.path("faults").asLong() == 0,
        list(space.path("holders"), holder -> holder(name, holder, frames)),
        space.path("unlisted").asInt());
  }

  private static Holder holder(String space, JsonNode holder, List<String> frames) {
    List<String> stack = new ArrayList<>(list(holder.path("stack"), id -> frames.get(id.asInt())));
    stack.removeIf(String::isEmpty);
    Collections.reverse(stack);
    return new Holder(
        space,
        list(holder.path("path"), JsonNode::asText),
        holder.path("site").textValue(),
        holder.path("last_seen").textValue(),
        holder.path("live").asLong(),
        holder.path("count").asLong(),
        holder.path("estimated").asBoolean(),
        holder.path("stacks").asInt(),
        new CallStack(stack),
        holder.path("stack_live").asLong(),
        holder.path("library").textValue());
  }

  private static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
    return StreamSupport.stream(array.spliterator(), false).map(reader).toList();
  }
}
