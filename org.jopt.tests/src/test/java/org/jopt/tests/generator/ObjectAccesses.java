package org.jopt.tests.generator;

import static org.jopt.tests.generator.Kind.I64;
import static org.jopt.tests.generator.Kind.INSTANCE;
import static org.jopt.tests.generator.Kind.OBJECT;

import java.util.Map;
import java.util.Optional;

/** Reads and writes fields, statics and elements, and calls methods. */
final class ObjectAccesses {
  private final Body body;
  private final Dice dice;
  private final ClassTree classes;

  ObjectAccesses(Body body, ClassTree classes) {
    this.body = body;
    this.classes = classes;
    dice = body.dice;
  }

  /** One or two accesses, which assign no reference until the last of them is done. */
  void of(Proof proof) {
    if (proof.type().endsWith("[]")) {
      element(proof, Proof.elementOf(proof.type()));
      return;
    }
    ClassTree.Shape shape = classes.shape(proof.type());
    if (!shape.methods().isEmpty() && dice.oneIn(4)) {
      String method = proof.type() + "." + dice.of(shape.methods());
      body.assign(
          I64, "callvirt %s(%s, %s), %s", method, proof.object(), body.operand(I64), proof.taus());
    } else if (shape.fields().containsKey("id") && dice.oneIn(6)) {
      String sure = body.hidden("cast %s, C1!, %s", proof.object(), proof.taus());
      body.assign(I64, "call @identify(%s)", sure);
    } else if (!shape.fields().isEmpty()) {
      Map.Entry<String, String> field = dice.of(shape.fields().entrySet());
      String place = proof.object() + ", " + proof.type() + "." + field.getKey();
      access("field " + place, field.getValue(), ", " + proof.taus());
    }
  }

  void ofStatic() {
    String owner = dice.of(classes.classesOf("Object"));
    Map<String, String> statics = classes.shape(owner).statics();
    if (!statics.isEmpty()) {
      Map.Entry<String, String> field = dice.of(statics.entrySet());
      access("static " + owner + "." + field.getKey(), field.getValue(), "");
    }
  }

  private void element(Proof proof, String element) {
    Kind kind = dice.of(body.style.integers);
    String length = body.hidden("length %s %s, %s", kind, proof.object(), proof.taus());
    String index =
        body.risksTrap()
            ? body.variable(kind)
            : dice.oneIn(2) ? "0" : body.hidden("urem %s %s, %s", kind, body.operand(kind), length);
    String taus =
        ", " + proof.taus() + ", " + body.hidden("check.bounds %s %s, %s", kind, index, length);
    String place = proof.object() + ", " + index;
    if (scalar(element).isPresent()) {
      access("elem " + element + " " + place, element, taus);
      return;
    }
    if (!body.invariant && dice.oneIn(2)) {
      // The array may be one of a subtype and refuse the object, which must be rare.
      String stored =
          body.risksTrap() || element.equals("C0") || element.equals("C1")
              ? body.operand(INSTANCE)
              : "null";
      String fits = body.hidden("check.elemtype %s, %s", proof.object(), stored);
      body.line("setelem Object %s, %s%s, %s", place, stored, taus, fits);
    }
    body.assign(OBJECT, "getelem %s %s%s", element, place, taus);
  }

  /** A write, a read, or both. The place starts with what follows "get" or "set" in the opcode. */
  private void access(String place, String type, String taus) {
    boolean writes = !body.invariant && dice.oneIn(2);
    if (writes) {
      body.line("set%s, %s%s", place, valueOf(type), taus);
    }
    if (writes && dice.below(3) > 0) {
      return;
    }
    String read = "get" + place + taus;
    if (type.equals("~Object")) {
      body.assign(OBJECT, "uncompress Object %s", body.hidden("%s", read));
    } else {
      body.assign(scalar(type).orElse(OBJECT), "%s", read);
    }
  }

  private String valueOf(String type) {
    return switch (type) {
      case "Object" -> body.operand(dice.oneIn(2) ? OBJECT : INSTANCE);
      case "~Object" -> body.hidden("compress Object %s", body.operand(OBJECT));
      case "C0" -> body.operand(INSTANCE);
      case "C1" -> body.hidden("astype %s, C1", body.variable(OBJECT));
      default -> body.operand(scalar(type).orElseThrow());
    };
  }

  private static Optional<Kind> scalar(String type) {
    return Kind.SCALARS.stream().filter(kind -> kind.toString().equals(type)).findFirst();
  }
}
