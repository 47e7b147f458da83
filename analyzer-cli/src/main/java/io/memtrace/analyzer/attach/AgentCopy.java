package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.run.CarriedAgent;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;

/**
 * The agent's jar, in the temporary folder of one JVM. A loaded jar is on that JVM's class path for
 * good, so it must stay until the agent deletes it at exit. Closing deletes one that was not sent.
 */
final class AgentCopy implements AutoCloseable {
  private final SharedFolder folder;
  private final Owner owner;
  private final boolean foreign;

  AgentCopy(long pid) {
    folder = SharedFolder.create(pid, "memtrace-agent-");
    owner = Owner.of(pid);
    foreign = owner.isAnotherUser();
  }

  void loadInto(AttachedJvm jvm, List<String> options) throws IOException {
    Path here = folder.here();
    try {
      write(here.resolve(CarriedAgent.NAME));
    } catch (IOException failure) {
      throw new DataException("cannot copy the agent into " + here, failure);
    }
    folder.scratch().keep();
    // Root never touches the folder again, so its new owner cannot lead root elsewhere.
    if (foreign) {
      owner.take(here.resolve(CarriedAgent.NAME));
      owner.take(here);
    }
    List<String> all = new ArrayList<>(options);
    all.add("copy=" + folder.there());
    try {
      jvm.loadAgent(folder.there().resolve(CarriedAgent.NAME), String.join(",", all));
    } catch (DataException refused) {
      if (!foreign) {
        Files.delete(here.resolve(CarriedAgent.NAME));
        Files.delete(here);
      }
      throw refused;
    }
  }

  /** A running JVM warns of each name in the manifest's boot class path that it does not find. */
  private static void write(Path file) throws IOException {
    try (JarInputStream in = new JarInputStream(CarriedAgent.open())) {
      Manifest manifest = in.getManifest();
      manifest.getMainAttributes().putValue("Boot-Class-Path", CarriedAgent.NAME);
      try (JarOutputStream out =
          new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), manifest)) {
        out.setLevel(Deflater.BEST_SPEED);
        for (JarEntry entry = in.getNextJarEntry(); entry != null; entry = in.getNextJarEntry()) {
          out.putNextEntry(new JarEntry(entry.getName()));
          in.transferTo(out);
        }
      }
    }
  }

  @Override
  public void close() {
    folder.scratch().close();
  }
}
