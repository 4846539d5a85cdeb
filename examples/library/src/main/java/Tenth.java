import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourceFile;
import org.jopt.core.verify.Verifier;
import org.jopt.core.x86.X86;

/** Builds {@code x / (2 * 5)}, optimizes it, and prints its IR and its assembly. */
public final class Tenth {
  private Tenth() {}

  public static void main(String[] arguments) {
    Signature signature = new Signature(List.of(Scalar.I64), Scalar.I64, false);
    Function tenth = new Function("tenth", signature, List.of("x"), Origin.NONE, Comments.NONE);
    Variable ten = tenth.newVariable("ten", Scalar.I64, Origin.NONE);
    Variable result = tenth.newVariable("result", Scalar.I64, Origin.NONE);
    List<Instruction> body = tenth.addBlock("entry", Origin.NONE, Comments.NONE).instructions();
    body.add(operation(ten, Opcode.MUL, Constant.of(Scalar.I64, 2), Constant.of(Scalar.I64, 5)));
    body.add(operation(result, Opcode.UDIV, tenth.parameters().get(0), ten));
    body.add(new Instruction(Opcode.RETURN, Scalar.VOID, List.of(), List.of(result), Origin.NONE));

    Program program = new Program(SourceFile.NONE, List.of(tenth), List.of());
    // Passes and the back end take only programs without errors.
    List<Diagnostic> problems = Verifier.verify(program);
    if (Diagnostic.anyError(problems)) {
      throw new IllegalStateException(problems.toString());
    }
    for (Pass pass : Pass.optimizing()) {
      program = pass.run(program, remark -> System.err.println(pass + ": " + remark.message()));
    }
    System.out.println(Printer.print(program));
    System.out.print(X86.assembly(program, X86.Target.OBJECT));
  }

  private static Instruction operation(Variable result, Opcode opcode, Value left, Value right) {
    return new Instruction(
        opcode, result.type(), List.of(result), List.of(left, right), Origin.NONE);
  }
}
