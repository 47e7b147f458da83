package io.memtrace.internal.probe;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Native;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class JnaFunctionTest {
  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void theProgramStillReadsTheErrorOfItsOwnLastCall() {
    SystemFunction close = requireNonNull(JnaFunction.find(null, "close"));
    Native.setLastError(77);

    assertThat(close.call(-1)).isEqualTo(-1);
    assertThat(Native.getLastError()).isEqualTo(77);
  }
}
