package org.jopt.core.x86.emit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Reference;
import org.jopt.core.x86.machine.ClassSymbol;

/**
 * Names each {@link ClassSymbol} that the code mentions, and remembers it for {@link ClassWriter}.
 */
final class ClassSymbols {
  private final Linkage linkage;
  private final Map<ClassSymbol, String> names = new LinkedHashMap<>();

  ClassSymbols(Linkage linkage) {
    this.linkage = linkage;
  }

  String nameOf(ClassSymbol symbol) {
    return names.computeIfAbsent(symbol, unused -> linkage.newLabel(hint(symbol)));
  }

  /** Makes the names that a part of the file has used stand for the file's own. */
  void add(ClassSymbols part, Assembly out) {
    part.names.forEach((symbol, name) -> out.line(".set", name, nameOf(symbol)));
  }

  /** Those of one kind, in the order of first mention. */
  <T extends ClassSymbol> List<T> mentioned(Class<T> kind) {
    return names.keySet().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static String hint(ClassSymbol symbol) {
    if (symbol instanceof ClassSymbol.Descriptor descriptor) {
      return "class_" + hint(descriptor.type());
    } else if (symbol instanceof ClassSymbol.StaticField field) {
      return field.name().owner() + "_" + field.name().name();
    } else if (symbol instanceof ClassSymbol.TypeSlot slot) {
      return "slot_" + hint(slot.type());
    } else if (symbol instanceof ClassSymbol.TypeId id) {
      return "id_" + hint(id.type());
    } else if (symbol instanceof ClassSymbol.NoAnswerId id) {
      return "no_answer_" + hint(id.type());
    }
    return "method_" + ((ClassSymbol.MethodSlot) symbol).key().name();
  }

  private static String hint(Reference type) {
    return type.base() + "_array".repeat(type.dimensions());
  }
}
