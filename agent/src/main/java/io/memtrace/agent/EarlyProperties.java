package io.memtrace.agent;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.hook.Notices;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The system properties that the JDK reads once, and that starting JFR makes it read before {@code
 * main} can set them.
 */
final class EarlyProperties {
  private static final String ZONE = "user.timezone";

  /** These end up in native code, or in constants that JFR's own threads go on using. */
  private static final List<String> READ_FOR_GOOD =
      List.of(
          "java.net.preferIPv4Stack",
          "java.nio.file.spi.DefaultFileSystemProvider",
          "java.time.zone.DefaultZoneRulesProvider",
          "java.util.Arrays.useLegacyMergeSort",
          "java.util.secureRandomSeed");

  /** JFR reads it through the security manager's classes, up to the JDK that dropped those. */
  private static final String SECURITY = "java.security.properties";

  private static final int FIRST_WITHOUT_SECURITY_MANAGER = 24;

  private final Instrumentation instrumentation;
  private final @Nullable String givenZone = System.getProperty(ZONE);
  private final boolean zoneWasOpen;
  private final Map<String, String> given = new HashMap<>();

  /** Make it before JFR starts. */
  EarlyProperties(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    zoneWasOpen = isZoneOpen(instrumentation);
    for (String key : READ_FOR_GOOD) {
      given.put(key, System.getProperty(key, ""));
    }
    if (Runtime.version().feature() < FIRST_WITHOUT_SECURITY_MANAGER) {
      given.put(SECURITY, System.getProperty(SECURITY, ""));
    }
  }

  /** Makes the JDK read again those that it can. Call it once JFR has started. */
  void reopen() {
    if (zoneWasOpen) {
      TimeZone.setDefault(null);
      if (givenZone == null) {
        System.clearProperty(ZONE);
      } else {
        System.setProperty(ZONE, givenZone);
      }
    }
    NioCacheLimit.reopen(instrumentation);
  }

  /** Names the others, if the program has set them since. */
  void tellOfIgnored() {
    for (String key : given.keySet()) {
      String now = System.getProperty(key, "");
      if (!now.isEmpty() && !now.equals(given.get(key))) {
        Notices.once(
            "the program set "
                + key
                + " too late: JFR made the JDK read it before main. Start java"
                + " with -D"
                + key
                + "="
                + now);
      }
    }
  }

  /** Another agent may have chosen the zone already, and no method tells without choosing one. */
  private static boolean isZoneOpen(Instrumentation instrumentation) {
    try {
      Field zone =
          JdkInternals.open(instrumentation, TimeZone.class).getDeclaredField("defaultTimeZone");
      zone.setAccessible(true);
      return zone.get(null) == null;
    } catch (ReflectiveOperationException | RuntimeException otherJdk) {
      Notices.once("on this JVM, " + ZONE + " takes effect only on the command line");
      return false;
    }
  }
}
