package io.memtrace.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbesTest {
  @TempDir Path folder;

  @Test
  void thePeakIsFoundAfterALongLineAndNeverFalls() throws IOException {
    Path status = folder.resolve("status");
    String groups = "Name:\tjava\nGroups:\t" + "1234 ".repeat(3000);
    Files.writeString(status, groups + "\nVmHWM:\t    5003 kB\nVmRSS:\t    4001 kB\n");
    Probes probes = new Probes(new ProcStatusProbe(status.toString()), null, null);
    assertThat(probes.peakResident()).isEqualTo(5003 * 1024);

    Files.writeString(status, groups + "\nVmHWM:\t    4900 kB\nVmRSS:\t     307 kB\n");

    assertThat(probes.peakResident()).isEqualTo(5003 * 1024);
    assertThat(probes.resident()).isEqualTo(307 * 1024);
  }

  @Test
  void aSizeThatTheKernelDoesNotGiveIsUnknown() throws IOException {
    Path status = Files.writeString(folder.resolve("status"), "Name:\tjava\nVmRSS:\t 12 kB\n");

    assertThat(new ProcStatusProbe(status.toString()).peakResident()).isEqualTo(HostProbe.UNKNOWN);
  }

  @Test
  void aProbeThatThrowsIsNotAskedAgain() {
    int[] asked = {0};
    DeviceProbe broken =
        () -> {
          asked[0]++;
          throw new UnsatisfiedLinkError();
        };
    Probes probes = new Probes(null, broken, null);

    assertThat(probes.device()).isNull();
    assertThat(probes.device()).isNull();
    assertThat(asked[0]).isEqualTo(1);
  }
}
