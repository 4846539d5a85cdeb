package org.jopt.tests.generator;

import static org.jopt.tests.generator.ClassTree.KNOWN;
import static org.jopt.tests.generator.Kind.BOOL;
import static org.jopt.tests.generator.Kind.INSTANCE;
import static org.jopt.tests.generator.Kind.OBJECT;

import java.util.ArrayList;
import java.util.List;

/** Makes and tests objects, and gathers true evidence about them in every way that there is. */
final class ObjectCode {
  private final Statements statements;
  private final Body body;
  private final Dice dice;
  private final ClassTree classes;
  private final ObjectAccesses accesses;

  /** The types that have been made. Tests that aim at these often succeed. */
  private final List<String> made = new ArrayList<>(List.of(KNOWN));

  ObjectCode(Statements statements, ClassTree classes) {
    this.statements = statements;
    this.classes = classes;
    body = statements.body;
    dice = body.dice;
    accesses = new ObjectAccesses(body, classes);
  }

  void begin() {
    body.line("%%first = new %s", dice.of(classes.classesOf(KNOWN)));
    body.declare("%first", INSTANCE, false);
    make();
  }

  void add() {
    switch (dice.below(16)) {
      case 0, 1 -> make();
      case 2 -> body.compute(BOOL, "instanceof %s, %s", any(), likelyType());
      case 3 -> body.compute(OBJECT, "astype %s, %s", any(), likelyType());
      case 4 -> body.compute(BOOL, "%s Object %s, %s", dice.word("eq ne"), any(), any());
      case 5 -> accesses.ofStatic();
      case 6 -> {
        String small = body.hidden("compress C0 %s", body.operand(INSTANCE));
        body.assign(INSTANCE, "uncompress C0 %s", small);
      }
      case 7 -> {
        String object = body.risksTrap() ? body.variable(OBJECT) : body.variable(INSTANCE);
        String type = body.risksTrap() ? likelyType() : KNOWN;
        accesses.of(new Proof(object, type, checks(object, type)));
      }
      case 8, 9, 10 -> body.recall(Proof.class).ifPresentOrElse(accesses::of, this::make);
      default -> {
        String object = body.variable(INSTANCE);
        String type = dice.oneIn(3) ? dice.of(classes.shape(KNOWN).ancestors()) : KNOWN;
        accesses.of(new Proof(object, type, claims(object, type)));
      }
    }
  }

  private String any() {
    return body.operand(dice.oneIn(3) ? INSTANCE : OBJECT);
  }

  private void make() {
    boolean isArray = dice.oneIn(3);
    String type = isArray ? elementType() + "[]" : dice.of(classes.classesOf("Object"));
    made.add(type);
    String making = isArray ? "newarray " + Proof.elementOf(type) + " " + length() : "new " + type;
    Kind kind = classes.classesOf(KNOWN).contains(type) && !dice.oneIn(3) ? INSTANCE : OBJECT;
    if (dice.oneIn(2)) {
      body.assign(kind, "%s", making);
      return;
    }
    String object = body.hidden("%s", making);
    body.assign(kind, "copy %s %s", kind, object);
    String evidence =
        isArray || dice.oneIn(2)
            ? body.hidden("tau.safe")
            : tau("tau.nonnull " + object) + ", " + tau("tau.exacttype " + object + ", " + type);
    // A shared tau variable may be assigned again before this proof is used.
    body.know(
        new Proof(
            object, type, evidence.contains(",") ? body.hidden("tau.and %s", evidence) : evidence));
  }

  private String elementType() {
    String base = dice.oneIn(2) ? dice.of(body.style.scalars).toString() : classes.anyName();
    return base + (dice.oneIn(5) ? "[]" : "");
  }

  private String length() {
    Kind kind = dice.of(body.style.integers);
    String spare =
        body.hidden("%s %s %s, 3", body.risksTrap() ? "rem" : "and", kind, body.operand(kind));
    return body.hidden("add %s %s, 1", kind, spare);
  }

  /** Mostly a supertype of something that has been made. */
  private String likelyType() {
    String type = dice.of(made);
    String base = type.replace("[]", "");
    if (dice.oneIn(8)) {
      return classes.anyName() + "[]".repeat(dice.below(2));
    }
    return Character.isLowerCase(base.charAt(0)) || dice.oneIn(2)
        ? type
        : dice.of(classes.shape(base).ancestors()) + type.substring(base.length());
  }

  /** Code that runs only if a test of the object succeeds, and so must not rise above it. */
  void guard() {
    body.invariant = dice.oneIn(2);
    String object = dice.oneIn(2) ? doubtful() : body.steady(dice.oneIn(4) ? INSTANCE : OBJECT);
    body.invariant = false;
    if (dice.oneIn(2)) {
      new LoopCode(statements).addAround(() -> guard(object));
    } else {
      guard(object);
    }
  }

  /** A variable that is null as often as not, by routes whose types say more than that. */
  private String doubtful() {
    return switch (dice.below(3)) {
      case 0 ->
          body.hidden(
              "select C0 %s, %s, null", statements.scalars.condition(), body.operand(INSTANCE));
      case 1 -> body.hidden("astype %s, %s", body.variable(OBJECT), likelyType());
      default ->
          body.hidden("call @sometimes(%s, %s)", body.operand(INSTANCE), body.operand(Kind.I64));
    };
  }

  private void guard(String object) {
    String type = dice.oneIn(2) ? KNOWN : likelyType();
    Join done = Join.withPhis(body);
    String narrowed = dice.oneIn(3) ? body.hidden("astype %s, %s", object, type) : object;
    body.when(
        narrowed.equals(object)
            ? body.hidden("instanceof %s, %s", object, type)
            : body.hidden("ne Object %s, null", narrowed),
        done);
    String evidence =
        switch (dice.below(6)) {
          case 0 -> body.hidden("tau.and %s", checks(narrowed, type));
          case 1, 2 -> body.hidden("tau.and %s", claims(narrowed, type));
          case 3 -> body.hidden(dice.word("tau.point tau.unsafe"));
          default -> body.hidden("tau.edge");
        };
    Proof proof = new Proof(narrowed, type, evidence);
    if (dice.oneIn(2)) {
      String cast =
          body.hidden("cast %s, %s%s, %s", narrowed, type, dice.either("", "!"), evidence);
      proof = new Proof(cast, type, body.hidden("tau.and %s", claims(cast, type)));
    }
    if (!type.endsWith("[]") && classes.classesOf(KNOWN).contains(type)) {
      body.assign(INSTANCE, "cast %s, %s, %s", narrowed, type, evidence);
    }
    body.know(proof);
    int mark = body.mark();
    accesses.of(proof);
    statements.addSome(2);
    body.show(mark, false);
    done.enter();
  }

  private String checks(String object, String type) {
    return tau("check.null " + object) + ", " + tau("check.cast " + object + ", " + type);
  }

  private String claims(String object, String type) {
    return tau("tau.nonnull " + object) + ", " + tau("tau.hastype " + object + ", " + type);
  }

  /** In a new variable, or in one that all such instructions share. */
  private String tau(String instruction) {
    boolean shared = dice.below(10) < body.style.reassignments;
    String name = !shared ? body.name() : instruction.contains(",") ? "%typed" : "%present";
    body.line("%s = %s", name, instruction);
    return name;
  }

  /** A check that may well fail. */
  String riskyCheck() {
    return switch (dice.below(5)) {
      case 0, 1 -> "check.null " + (dice.oneIn(2) ? doubtful() : any());
      case 2, 3 -> "check.cast " + (dice.oneIn(2) ? doubtful() : any()) + ", " + likelyType();
      default -> {
        String array = body.hidden("astype %s, Object[]", body.variable(OBJECT));
        yield "check.elemtype " + array + ", " + any();
      }
    };
  }
}
