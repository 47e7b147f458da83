package io.memtrace.agent.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
  /** Renames the library's internals to the agent's. */
  static class Relocation extends Remapper {
    Relocation() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String name) {
      return LibraryNames.isInternal(name) ? LibraryNames.relocated(name) : name;
    }
  }

  private LibraryCompatibility() {}

  /** Returns why a loader's copy does not fit, or null if it does. */
  static @Nullable String misfit(ClassLoader loader) {
    Uses uses = new Uses();
    uses.map(LibraryNames.of("Memtrace"));
    uses.map(LibraryNames.of("Traffic"));
    try {
      for (int i = 0; i < uses.api.size(); i++) {
        try (InputStream in = loader.getResourceAsStream(uses.api.get(i).concat(".class"))) {
          if (in == null) {
            return "its class loader does not give out " + uses.api.get(i) + ".class";
          }
          new ClassReader(in)
              .accept(new ClassRemapper(new ClassWriter(0), uses), ClassReader.SKIP_DEBUG);
        }
      }
      for (String type : uses.internals) {
        uses.members.removeAll(membersOf(type));
      }
    } catch (ClassNotFoundException missing) {
      return "the agent lacks " + missing.getMessage();
    } catch (IOException | RuntimeException unreadable) {
      return "its classes cannot be read (" + unreadable + ")";
    }
    return uses.members.isEmpty() ? null : "the agent lacks " + uses.members.iterator().next();
  }

  private static Set<String> membersOf(String name) throws ClassNotFoundException {
    String relocated = LibraryNames.relocated(name).replace('/', '.');
    Class<?> type = Class.forName(relocated, false, LibraryCompatibility.class.getClassLoader());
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
  private static final class Uses extends Relocation {
    final List<String> api = new ArrayList<>();
    final Set<String> internals = new HashSet<>();
    final Set<String> members = new HashSet<>();

    @Override
    public String map(String name) {
      if (LibraryNames.isInternal(name)) {
        internals.add(name);
      } else if (LibraryNames.isApi(name) && !api.contains(name)) {
        api.add(name);
      }
      return super.map(name);
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
      if (LibraryNames.isInternal(owner)) {
        members.add(member(owner, name, mapMethodDesc(descriptor)));
      }
      return name;
    }

    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
      if (LibraryNames.isInternal(owner)) {
        members.add(member(owner, name, mapDesc(descriptor)));
      }
      return name;
    }
  }
}
