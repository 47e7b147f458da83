package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.process.ProcFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The effective user and group of a Linux process, by their numbers. */
record Owner(String user, String group) {
  static Owner of(long pid) {
    Map<String, String> status = ProcFiles.status(pid);
    return new Owner(effective(status, "Uid"), effective(status, "Gid"));
  }

  static Owner ofMemtrace() {
    return of(ProcessHandle.current().pid());
  }

  boolean isRoot() {
    return user.equals("0");
  }

  /** Whether memtrace runs as another user. */
  boolean isAnotherUser() {
    return !user.equals(ofMemtrace().user);
  }

  /** Makes this user the owner of a file, which only root can do. */
  void take(Path file) throws IOException {
    Files.setAttribute(file, "unix:uid", Integer.parseUnsignedInt(user));
  }

  /** The words that run a command as this user and group. */
  String sudo() {
    return "sudo -u '#" + user + "' -g '#" + group + "'";
  }

  private static String effective(Map<String, String> status, String key) {
    return status.getOrDefault(key, "-1 -1").split("\\s+", -1)[1];
  }
}
