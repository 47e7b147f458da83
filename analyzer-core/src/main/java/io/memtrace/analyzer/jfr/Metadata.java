package io.memtrace.analyzer.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that a metadata record declares. Two copies of a library give two types one name. */
public final class Metadata {
  static final int DEEPEST_NESTING = 32;

  private final List<Type> types = new ArrayList<>();
  private final LongObjectHashMap<Type> byId = new LongObjectHashMap<>();

  /** Reads the string table and the tree of elements at the cursor. */
  Metadata(Cursor cursor) {
    List<String> strings = new ArrayList<>();
    for (int left = cursor.readCount(); left > 0; left--) {
      strings.add(cursor.readText() instanceof String text ? text : "");
    }
    List<Element> classes = new ArrayList<>();
    for (Element section :
        Objects.requireNonNull(Element.read(cursor, strings, 0)).children("metadata")) {
      classes.addAll(section.children("class"));
    }
    if (classes.isEmpty()) {
      throw new FormatException("the metadata declares no type");
    }
    for (Element declared : classes) {
      Type type = new Type(declared.number("id"), declared.text("name"));
      types.add(type);
      byId.put(type.id(), type);
    }
    for (int i = 0; i < classes.size(); i++) {
      types.get(i).declare(classes.get(i).children("field").stream().map(this::field).toList());
    }
  }

  public List<Type> types() {
    return types;
  }

  public @Nullable Type type(long id) {
    return byId.get(id);
  }

  private Type.Field field(Element declared) {
    Type type = type(declared.number("class"));
    if (type == null) {
      throw new FormatException("a field has an undeclared type");
    }
    return new Type.Field(
        declared.text("name"),
        type,
        declared.text("constantPool").equals("true"),
        declared.text("dimension").equals("1"));
  }

  private record Element(String name, Map<String, String> attributes, List<Element> all) {
    private static final Set<String> NEEDED = Set.of("metadata", "class", "field");

    /** Returns null for an annotation or a setting, which most elements are. */
    static @Nullable Element read(Cursor cursor, List<String> strings, int depth) {
      if (depth > DEEPEST_NESTING) {
        throw new FormatException("the metadata nests deeper than the limit of 32");
      }
      String name = string(cursor, strings);
      boolean needed = depth == 0 || NEEDED.contains(name);
      Element element = needed ? new Element(name, new HashMap<>(), new ArrayList<>()) : null;
      for (int left = cursor.readCount(); left > 0; left--) {
        String key = string(cursor, strings);
        String value = string(cursor, strings);
        if (element != null) {
          element.attributes.put(key, value);
        }
      }
      for (int left = cursor.readCount(); left > 0; left--) {
        Element child = read(cursor, strings, depth + 1);
        if (element != null && child != null) {
          element.all.add(child);
        }
      }
      return element;
    }

    List<Element> children(String wanted) {
      return all.stream().filter(child -> child.name.equals(wanted)).toList();
    }

    String text(String key) {
      return attributes.getOrDefault(key, "");
    }

    long number(String key) {
      try {
        return Long.parseLong(text(key));
      } catch (NumberFormatException e) {
        throw new FormatException("the metadata has no number for '" + key + "'");
      }
    }

    private static String string(Cursor cursor, List<String> strings) {
      long index = cursor.readLong();
      if (index < 0 || index >= strings.size()) {
        throw new FormatException("the metadata refers to a string that it lacks");
      }
      return strings.get((int) index);
    }
  }
}
