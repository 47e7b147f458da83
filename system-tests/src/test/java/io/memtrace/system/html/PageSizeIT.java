package io.memtrace.system.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageSizeIT {
  @Test
  void curvesThatWouldNotFitAreThinnedAndKeepTheirPeaks(@TempDir Path folder) throws IOException {
    Path recording = folder.resolve("noisy.jfr");
    Path page = folder.resolve("noisy.html");
    Jvm.of(Scenes.class).arguments("noisy").recording(recording, "settings=none").run().expect(0);
    Cli.run("analyze", recording, "-o", page, "--strict").expect(0);

    assertThat(Files.size(page)).isLessThan(5_000_000);
    assertThat(data(page).at("/processes/0/spaces"))
        .hasSize(Scenes.SPACES)
        .allSatisfy(
            space -> {
              JsonNode values = space.at("/curve/values");
              assertThat(values.size()).isLessThan(2 * Scenes.ROUNDS);
              assertThat(values.valueStream().map(JsonNode::asLong)).contains(Scenes.SPIKE);
              assertThat(space.get("states").valueStream().map(s -> s.get("live").asLong()))
                  .contains(Scenes.SPIKE);
            });
  }

  private static JsonNode data(Path page) throws IOException {
    String html = Files.readString(page);
    int start = html.indexOf('>', html.indexOf("id=\"data\"")) + 1;
    byte[] gzip = Base64.getMimeDecoder().decode(html.substring(start, html.indexOf('<', start)));
    return new ObjectMapper().readTree(new GZIPInputStream(new ByteArrayInputStream(gzip)));
  }
}
