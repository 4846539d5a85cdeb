package org.jopt.core.jvm;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.objects.ObjectLayout;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Infers types as the old verifier does, and which stores reach each local. */
final class FactFinder extends Interpreter<Fact> {
  private final World world;
  private final JavaMethod method;

  /**
   * Works out each instruction's result, which is exact because it keeps the types of references.
   */
  private final BasicInterpreter results =
      new BasicInterpreter(Opcodes.ASM9) {
        @Override
        public BasicValue newValue(org.objectweb.asm.Type type) {
          return new BasicValue(type);
        }
      };

  private FactFinder(World world, JavaMethod method) {
    super(Opcodes.ASM9);
    this.world = world;
    this.method = method;
  }

  /** The state before each instruction; null where it is unreachable. */
  static List<@Nullable Frame<Fact>> frames(World world, JavaMethod method)
      throws AnalyzerException {
    return Arrays.asList(
        new Analyzer<>(new FactFinder(world, method))
            .analyze(method.owner().internalName(), method.node()));
  }

  /** A handler for anything gets whatever the IR can throw. */
  static Reference caught(World world, @Nullable String type) {
    return type == null ? Reference.OBJECT : world.referenceTo(type);
  }

  private Type typeOf(@Nullable BasicValue result) {
    org.objectweb.asm.Type type = result == null ? null : result.getType();
    return (BasicInterpreter.NULL_TYPE.equals(type)
        ? Fact.NULL
        : type == null ? Scalar.UNKNOWN : world.valueType(type));
  }

  private Fact madeBy(AbstractInsnNode instruction, Type type) {
    return new Fact(type, Set.of(method.node().instructions.indexOf(instruction)));
  }

  @Override
  public @Nullable Fact newValue(org.objectweb.asm.@Nullable Type type) {
    return org.objectweb.asm.Type.VOID_TYPE.equals(type)
        ? null
        : new Fact(typeOf(new BasicValue(type)));
  }

  @Override
  public Fact newParameterValue(boolean isInstanceMethod, int slot, org.objectweb.asm.Type type) {
    Type declared = world.valueType(type);
    return new Fact(
        isInstanceMethod && slot == 0 ? ((Reference) declared).withNonNull(true) : declared,
        Set.of(-1 - slot));
  }

  @Override
  public Fact newExceptionValue(
      TryCatchBlockNode handler, Frame<Fact> frame, org.objectweb.asm.Type type) {
    return new Fact(caught(world, handler.type));
  }

  @Override
  public Fact newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    return madeBy(
        instruction,
        instruction.getOpcode() == Opcodes.NEW
            ? world.referenceTo(((TypeInsnNode) instruction).desc).withNonNull(true)
            : typeOf(results.newOperation(instruction)));
  }

  @Override
  public Fact copyOperation(AbstractInsnNode instruction, Fact value) throws AnalyzerException {
    if (value.type() == Scalar.UNKNOWN) {
      throw new AnalyzerException(instruction, "it reads a local that may be unassigned");
    }
    if (LocalSlots.isStore(instruction) && value.type() instanceof Reference type) {
      return madeBy(instruction, type.withNonNull(false));
    }
    return instruction instanceof VarInsnNode ? madeBy(instruction, value.type()) : value;
  }

  @Override
  public Fact unaryOperation(AbstractInsnNode instruction, Fact value) throws AnalyzerException {
    return madeBy(instruction, typeOf(results.unaryOperation(instruction, null)));
  }

  @Override
  public Fact binaryOperation(AbstractInsnNode instruction, Fact first, Fact second)
      throws AnalyzerException {
    if (instruction.getOpcode() == Opcodes.AALOAD) {
      return madeBy(
          instruction,
          first.type() instanceof Reference array && array.isArray()
              ? ObjectLayout.element(array)
              : Fact.NULL);
    }
    return madeBy(instruction, typeOf(results.binaryOperation(instruction, null, null)));
  }

  @Override
  public Fact ternaryOperation(AbstractInsnNode instruction, Fact first, Fact second, Fact third) {
    return new Fact(Scalar.UNKNOWN);
  }

  @Override
  public Fact naryOperation(AbstractInsnNode instruction, List<? extends Fact> values)
      throws AnalyzerException {
    return madeBy(instruction, typeOf(results.naryOperation(instruction, List.of())));
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Fact value, Fact expected) {
    // The IR's verifier compares them.
  }

  @Override
  public Fact merge(Fact known, Fact arriving) {
    if (known.equals(arriving)) {
      return known;
    }
    Type type = Fact.join(world, known.type(), arriving.type());
    Set<Integer> makers = new HashSet<>(known.makers());
    makers.addAll(arriving.makers());
    return new Fact(type, type == Scalar.UNKNOWN ? Set.of() : makers);
  }
}
