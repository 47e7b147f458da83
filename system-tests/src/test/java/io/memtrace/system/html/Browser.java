package io.memtrace.system.html;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium from the PATH, driven with WebDriver over the loopback interface. */
final class Browser implements AutoCloseable {
  static final String ENTER = "\uE007";
  static final String ESCAPE = "\uE00C";
  static final String END = "\uE010";
  static final String HOME = "\uE011";
  static final String LEFT = "\uE012";
  static final String RIGHT = "\uE014";
  static final String DOWN = "\uE015";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern PORT = Pattern.compile("successfully on port (\\d+)\\.");
  private static final String ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

  private final HttpClient http =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final Child driver;
  private final String session;

  private Browser(Path chromium) {
    driver = Child.start(List.of("chromedriver", "--port=0"), Map.of());
    try {
      Child.await(
          "chromedriver",
          () -> !driver.process().isAlive() || PORT.matcher(driver.output()).find());
      Matcher port = PORT.matcher(driver.output());
      if (!port.find()) {
        throw new AssertionError("chromedriver did not start: " + driver.finish());
      }
      String sessions = "http://127.0.0.1:" + port.group(1) + "/session";
      Map<String, Object> wanted =
          Map.of(
              "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags()),
              "goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
      JsonNode started =
          send("POST", sessions, Map.of("capabilities", Map.of("alwaysMatch", wanted)));
      session = sessions + "/" + started.get("sessionId").asText();
    } catch (RuntimeException | AssertionError e) {
      driver.close();
      throw e;
    }
  }

  /** Skips the calling test if there is no browser. */
  static Browser start() {
    List<Path> found =
        List.of("chromium", "chromium-browser", "google-chrome").stream()
            .flatMap(name -> Machine.find(name).stream())
            .toList();
    Machine.require(
        !found.isEmpty() && Machine.has("chromedriver"), "chromium and chromedriver on the PATH");
    return new Browser(found.get(0));
  }

  private static List<String> flags() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-dev-shm-usage",
                "--remote-debugging-pipe",
                "--host-resolver-rules=MAP * ~NOTFOUND"));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    return flags;
  }

  /** Opens a report in a window of this width, and waits until it is drawn. */
  void open(Path page, int width) {
    load(page, width);
    awaitDrawing();
  }

  /** Leaves the page, and presses Back. */
  void leaveAndReturn() {
    post("/url", Map.of("url", "data:text/plain,elsewhere"));
    post("/back", Map.of());
    awaitDrawing();
  }

  private void awaitDrawing() {
    Child.await(
        "the page", () -> !texts("#tree tbody, #replicas tbody, body > .warning").isEmpty());
  }

  void load(Path page, int width) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 1600, "deviceScaleFactor", 1, "mobile", false));
    post("/url", Map.of("url", page.toUri().toString()));
  }

  void devTools(String command, Map<String, Object> parameters) {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  JsonNode evaluate(String expression, Object... arguments) {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", arguments));
  }

  /** The visible text of each element that a CSS selector finds, with single spaces. */
  List<String> texts(String selector) {
    return evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector)
        .valueStream()
        .map(text -> text.asText().replaceAll("[\\s\\h]+", " ").strip())
        .toList();
  }

  String text(String selector) {
    return String.join("\n", texts(selector));
  }

  /** An attribute of each element that a selector finds. */
  List<String> attributes(String selector, String name) {
    return evaluate(
            "[...document.querySelectorAll(arguments[0])].map(e => e.getAttribute(arguments[1]))",
            selector,
            name)
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  void click(String selector) {
    post("/element/" + find(selector) + "/click", Map.of());
  }

  /** Gives an element the focus and presses keys, which go to whatever has the focus by then. */
  void press(String selector, String keys) {
    post("/element/" + find(selector) + "/value", Map.of("text", keys));
  }

  /** Presses the mouse button at one fraction of an element's width and lets go at another. */
  void drag(String selector, double from, double to) {
    drag("mouse", selector, from, to);
  }

  void swipe(String selector, double from, double to) {
    drag("touch", selector, from, to);
  }

  void point(String selector, double at) {
    act("mouse", List.of(move(boxOf(selector), at)));
  }

  /** Clicks so many times in a row, whatever the time between the clicks comes to. */
  void click(String selector, double at, String button, int times) {
    Map<String, Object> place = move(boxOf(selector), at);
    for (int count = 1; count <= times; count++) {
      for (String type : List.of("mousePressed", "mouseReleased")) {
        Map<String, Object> event = new HashMap<>(place);
        event.putAll(Map.of("type", type, "button", button, "clickCount", count));
        devTools("Input.dispatchMouseEvent", event);
      }
    }
  }

  private void drag(String pointer, String selector, double from, double to) {
    JsonNode box = boxOf(selector);
    act(
        pointer,
        List.of(
            move(box, from),
            Map.of("type", "pointerDown", "button", 0),
            move(box, (from + to) / 2),
            move(box, to),
            Map.of("type", "pointerUp", "button", 0)));
  }

  private void act(String pointer, List<Map<String, Object>> steps) {
    Map<String, Object> source =
        Map.of(
            "type",
            "pointer",
            "id",
            pointer,
            "parameters",
            Map.of("pointerType", pointer),
            "actions",
            steps);
    post("/actions", Map.of("actions", List.of(source)));
    // So that two calls never make a double click.
    send("DELETE", session + "/actions", Map.of());
  }

  private JsonNode boxOf(String selector) {
    evaluate("document.querySelector(arguments[0]).scrollIntoView({block: 'nearest'})", selector);
    return evaluate(
        "document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector);
  }

  private static Map<String, Object> move(JsonNode box, double fraction) {
    long x = Math.round(box.get("x").asDouble() + fraction * box.get("width").asDouble());
    return Map.of("type", "pointerMove", "duration", 0, "x", x, "y", box.get("y").asInt() + 30);
  }

  /** What the console showed since the last call. */
  List<String> console() {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  /** The addresses that were requested since the last call. */
  List<String> requests() {
    return post("/se/log", Map.of("type", "performance")).findValuesAsText("message").stream()
        .map(entry -> Reported.tree(entry).get("message"))
        .filter(message -> message.get("method").asText().equals("Network.requestWillBeSent"))
        .map(message -> message.at("/params/request/url").asText())
        .toList();
  }

  @Override
  public void close() {
    try (driver) {
      send("DELETE", session, Map.of());
    }
  }

  private String find(String selector) {
    return post("/element", Map.of("using", "css selector", "value", selector))
        .get(ELEMENT_KEY)
        .asText();
  }

  private JsonNode post(String command, Map<String, ?> body) {
    return send("POST", session + command, body);
  }

  private JsonNode send(String method, String address, Map<String, ?> body) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(address))
              .timeout(Duration.ofMinutes(2))
              .method(method, HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
              .build();
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      JsonNode value = Reported.tree(response.body()).get("value");
      if (response.statusCode() != 200) {
        throw new AssertionError(body + " failed: " + value.path("message").asText());
      }
      return value;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
