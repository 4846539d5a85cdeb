import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jopt.core.bril.Bril;
import org.jopt.core.interp.Interpreter;
import org.jopt.core.interp.Limits;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Data;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.External;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Variable;
import org.jopt.core.jvm.Jvm;
import org.jopt.core.llvm.Llvm;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourceFile;
import org.jopt.core.transform.Remark;
import org.jopt.core.verify.Verifier;
import org.jopt.core.x86.X86;
import org.jopt.ir.document.Document;

/** Uses each name of this release's public API. It runs among the contents of files.zip. */
public final class Client {
  private static final Excerpt TEXT = new Excerpt(List.of("made in code"));
  private static final Origin HERE = new Origin(TEXT, 0, 0, 4);

  public static void main(String[] arguments) throws IOException {
    Program built = countdown();
    System.out.println("verifies " + !Diagnostic.anyError(Verifier.verify(built)));
    System.out.println("built " + run(built));
    List<Remark> remarks = new ArrayList<>();
    Program inSsa = Pass.named("ssa").orElseThrow().run(built, remarks::add);
    System.out.println("phis " + inSsa.functions().get(0).instructions().filter(Instruction::isPhi).count());
    System.out.println("remark " + built.source().locate(remarks.get(0).origin()) + " " + remarks.get(0).kind());

    // A function that a pass has seen can still be changed through its lists.
    Block last = inSsa.function("main").orElseThrow().blocks().get(2);
    last.instructions().add(0, make(Opcode.PRINT, Scalar.VOID, List.of(), Constant.of(Scalar.I64, 99)));
    for (Pass pass : Pass.optimizing()) {
      inSsa = pass.run(inSsa, remark -> {});
    }
    System.out.println("changed " + run(inSsa) + ", original " + run(built));
    System.out.println("read back " + run(Document.read("a.jir", Printer.print(inSsa)).load().program()));
    System.out.println("lowers " + X86.assembly(built, X86.Target.EXECUTABLE).contains("main:"));
    try {
      X86.bareAssembly(new Program(SourceFile.NONE, List.of(), List.of()), X86.Target.EXECUTABLE);
    } catch (InputException refusal) {
      System.out.println("refuses " + refusal.diagnostic().isError());
    }

    String bril = Files.readString(Path.of("examples/collatz.bril"));
    System.out.println("bril " + run(Bril.fromText("a.bril", bril).program(), "27"));
    System.out.println("json " + run(Bril.fromJson("a.json", Files.readString(Path.of("seven.json"))).program()));
    LoadedProgram c = Llvm.fromText("a.ll", Files.readString(Path.of("twice.ll")), Llvm.OnRefusal.FAIL);
    System.out.println("llvm " + run(c.program()));
    System.out.println("object " + X86.bareAssembly(c.program(), X86.Target.OBJECT).contains("twice"));
    System.out.println("java " + Jvm.read(Path.of("app.jar"), List.of(), (done, all) -> {}).hasErrors());
  }

  private static Program countdown() {
    Function main = new Function("main", new Signature(List.of(), Scalar.VOID, false), List.of(), HERE, Comments.NONE);
    main.setPrivate(false);
    Variable n = main.newVariable("n", Scalar.I64, HERE);
    Variable more = main.newVariable("more", Scalar.BOOL, HERE);
    Block entry = main.addBlock("entry", HERE, Comments.NONE);
    Block loop = main.addBlock("loop", HERE, Comments.NONE);
    Block done = main.addBlock("done", HERE, Comments.NONE);
    Operand start = Operand.Address.of(new SymbolRef("start"));
    entry.instructions().add(make(Opcode.LOAD, Scalar.I64, List.of(n), start));
    entry.instructions().add(Instruction.jump(loop.label(), HERE));
    List<Instruction> body = loop.instructions();
    body.add(make(Opcode.PRINT, Scalar.VOID, List.of(), n));
    body.add(make(Opcode.SUB, Scalar.I64, List.of(n), n, Constant.of(Scalar.I64, 1)));
    body.add(make(Opcode.GT, Scalar.I64, List.of(more), n, Constant.of(Scalar.I64, 0)));
    body.add(make(Opcode.BRANCH, Scalar.VOID, List.of(), more, loop.label(), done.label()));
    done.instructions().add(make(Opcode.RETURN, Scalar.VOID, List.of()));
    List<Data.Item> three = List.of(new Data.Literal(Constant.of(Scalar.I64, 3)));
    List<Declaration> declarations =
        List.of(
            main,
            new Data("start", true, Data.Storage.READ_ONLY, Data.DEFAULT_ALIGNMENT, three, HERE, Comments.NONE),
            new External("abs", new Signature(List.of(Scalar.I32), Scalar.I32, false), HERE, Comments.NONE),
            new External("errors", null, true, HERE, Comments.NONE));
    return new Program(new SourceFile("built", List.of(TEXT)), declarations, List.of());
  }

  private static Instruction make(Opcode opcode, Type type, List<Variable> results, Operand... operands) {
    return new Instruction(opcode, type, results, List.of(operands), HERE);
  }

  private static String run(Program program, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Outcome outcome = new Interpreter(program, out, Limits.DEFAULT.withSteps(100_000)).run(List.of(arguments));
    return out.toString().lines().toList() + " " + outcome.status();
  }
}
