package io.memtrace.agent.rewrite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * The locals that {@link MethodAdvice} adds after a method's own, each on its first use. All are
 * set on entry, so they have the same types in every frame.
 */
final class AddedLocals {
  private static final int NO_ARGUMENT = -1;

  /** A local. It starts as a copy of the argument in slot {@code source}, or else as zero. */
  record Local(int slot, Type type, int source) {
    void load(InstructionAdapter code) {
      if (type.getSize() > 0) {
        code.load(slot, type);
      }
    }

    void store(InstructionAdapter code) {
      if (type.getSize() > 0) {
        code.store(slot, type);
      }
    }
  }

  private final MethodSite site;
  private final Map<String, Local> added = new LinkedHashMap<>();
  private int first;
  private int end;

  AddedLocals(MethodSite site) {
    this.site = site;
  }

  void startAt(int slot) {
    first = slot;
    end = slot;
  }

  int end() {
    return end;
  }

  Local argument(int index) {
    Type[] types = Type.getArgumentTypes(site.descriptor());
    int source = site.isStatic() ? 0 : 1;
    for (int i = 0; i < index; i++) {
      source += types[i].getSize();
    }
    return local(Integer.toString(index), types[index], source);
  }

  Local receiver() {
    return local("this", Type.getObjectType(site.owner()), 0);
  }

  Local state() {
    return local("state", Type.getType(Object.class), NO_ARGUMENT);
  }

  /** For a {@code void} method, loading and storing it do nothing. */
  Local result() {
    return local("result", Type.getReturnType(site.descriptor()), NO_ARGUMENT);
  }

  Local thrown() {
    return local("thrown", Type.getType(Throwable.class), NO_ARGUMENT);
  }

  /** Writes the code that sets them all. */
  void initialise(InstructionAdapter code) {
    for (Local local : added.values()) {
      if (local.source != NO_ARGUMENT) {
        code.load(local.source, local.type);
      } else {
        code.visitInsn(zero(local.type));
      }
      local.store(code);
    }
  }

  /** The method's own locals on entry, as a frame lists them. */
  List<Object> parameters() {
    List<Object> locals = new ArrayList<>(site.isStatic() ? List.of() : List.of(site.owner()));
    for (Type type : Type.getArgumentTypes(site.descriptor())) {
      locals.add(inFrame(type));
    }
    return locals;
  }

  /** A frame's locals, with the added ones after them. */
  List<Object> extend(List<Object> own) {
    List<Object> locals = new ArrayList<>(own);
    int slots = 0;
    for (Object type : own) {
      slots += type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE) ? 2 : 1;
    }
    for (; slots < first; slots++) {
      locals.add(Opcodes.TOP);
    }
    for (Local local : added.values()) {
      if (local.type.getSize() > 0) {
        locals.add(inFrame(local.type));
      }
    }
    return locals;
  }

  private Local local(String name, Type type, int source) {
    Local local = added.get(name);
    if (local == null) {
      local = new Local(end, type, source);
      added.put(name, local);
      end += type.getSize();
    }
    return local;
  }

  private static int zero(Type type) {
    return switch (type.getSort()) {
      case Type.VOID -> Opcodes.NOP;
      case Type.LONG -> Opcodes.LCONST_0;
      case Type.FLOAT -> Opcodes.FCONST_0;
      case Type.DOUBLE -> Opcodes.DCONST_0;
      case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
      default -> Opcodes.ICONST_0;
    };
  }

  private static Object inFrame(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> Opcodes.LONG;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      case Type.OBJECT, Type.ARRAY -> type.getInternalName();
      default -> Opcodes.INTEGER;
    };
  }
}
