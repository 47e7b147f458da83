package io.memtrace.agent.library;

import io.memtrace.agent.rewrite.LibraryNames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Checks that the agent's internals have everything that a copy's API classes use. Any version of
 * the library for which that holds can share the agent's ledger.
 */
final class LibraryCompatibility {
  private LibraryCompatibility() {}

  /** Returns why a loader's copy does not fit, or null if it does. Lists its API's classes. */
  static @Nullable String misfit(ClassLoader loader, List<String> api) {
    try {
      Uses uses = uses(loader, LibraryNames.of("Memtrace"), LibraryNames.of("Traffic"));
      api.addAll(uses.joined);
      for (String type : uses.internals) {
        uses.members.removeAll(membersOf(type));
      }
      return uses.members.isEmpty() ? null : lacking(uses.members.iterator().next());
    } catch (ClassNotFoundException missing) {
      return lacking(missing.getMessage());
    } catch (IOException | RuntimeException unreadable) {
      return "its classes cannot be read (" + unreadable + ")";
    }
  }

  /** What these classes, and the library's classes that they lead to, need once they are joined. */
  static Uses uses(ClassLoader loader, String... roots) throws IOException {
    Uses uses = new Uses();
    uses.joined.addAll(List.of(roots));
    for (int i = 0; i < uses.joined.size(); i++) {
      String file = uses.joined.get(i).concat(".class");
      try (InputStream in = loader.getResourceAsStream(file)) {
        if (in == null) {
          throw new IOException("its class loader does not give out " + file);
        }
        new ClassReader(in)
            .accept(
                Joining.into(new ClassRemapper(new ClassWriter(0), uses)), ClassReader.SKIP_DEBUG);
      }
    }
    return uses;
  }

  private static String lacking(@Nullable String what) {
    return "the agent lacks " + what + "; use the same version of the library and the agent";
  }

  private static Set<String> membersOf(String name) throws ClassNotFoundException {
    Class<?> type =
        Class.forName(name.replace('/', '.'), false, LibraryCompatibility.class.getClassLoader());
    Set<String> members = new HashSet<>();
    for (Method method : type.getMethods()) {
      members.add(member(name, method.getName(), Type.getMethodDescriptor(method)));
    }
    for (Constructor<?> constructor : type.getConstructors()) {
      members.add(member(name, "<init>", Type.getConstructorDescriptor(constructor)));
    }
    for (Field field : type.getFields()) {
      members.add(member(name, field.getName(), Type.getDescriptor(field.getType())));
    }
    return members;
  }

  private static String member(String owner, String name, String descriptor) {
    return String.join(" ", owner, name, descriptor);
  }

  /** Notes what passes through it. */
  static final class Uses extends Remapper {
    final Set<String> members = new TreeSet<>();
    private final List<String> joined = new ArrayList<>();
    private final Set<String> internals = new HashSet<>();

    private Uses() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String name) {
      if (LibraryNames.isRelocatedInternal(name)) {
        internals.add(name);
      } else if ((LibraryNames.isApi(name) || LibraryNames.isCuda(name))
          && !joined.contains(name)) {
        joined.add(name);
      }
      return name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
      if (LibraryNames.isRelocatedInternal(owner)) {
        members.add(member(owner, name, descriptor));
      }
      return name;
    }

    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
      return mapMethodName(owner, name, descriptor);
    }
  }
}
