package org.jopt.tests.x86;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Variable;
import org.jopt.core.x86.BlockReport;
import org.jopt.core.x86.InstructionReport;
import org.jopt.core.x86.RegisterReport;
import org.jopt.core.x86.Transfer;
import org.jopt.core.x86.VariableReport;
import org.jopt.core.x86.X86;
import org.jopt.tests.support.Programs;

/** The first function of a text, lowered, with ways to name its parts. */
record Lowered(Program program, Function function, RegisterReport report) {
  static Lowered of(String text) {
    Program program = Programs.parse(text);
    Function function = program.functions().get(0);
    // Only for the checker.
    X86.checkedAssembly(program, X86.Target.OBJECT);
    return new Lowered(program, function, X86.lower(function, program.symbols()));
  }

  /** The instruction whose text starts like this. */
  Instruction instruction(String start) {
    return function
        .instructions()
        .filter(each -> each.origin().lineText().strip().startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  InstructionReport line(String start) {
    return requireNonNull(report.of(instruction(start)));
  }

  Label label(String name) {
    return function.blocks().stream()
        .map(Block::label)
        .filter(label -> label.toString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  BlockReport block(String name) {
    return requireNonNull(report.of(label(name)));
  }

  Variable variable(String name) {
    return function.variables().stream()
        .filter(each -> each.toString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  VariableReport state(String name) {
    return report.of(variable(name));
  }

  /** The spills and reloads of a block's instructions. */
  List<Transfer> transfersIn(String block) {
    return function.block(label(block)).instructions().stream()
        .map(each -> requireNonNull(report.of(each)))
        .flatMap(each -> Stream.concat(each.spills().stream(), each.reloads().stream()))
        .toList();
  }

  /** The machine instructions of the first function, without comments, labels and directives. */
  List<String> code() {
    boolean hasMain = program.function("main").isPresent();
    return X86.assembly(program, hasMain ? X86.Target.EXECUTABLE : X86.Target.OBJECT)
        .lines()
        .takeWhile(line -> !line.contains(".cfi_endproc"))
        .filter(line -> line.matches("\t[a-z].*"))
        .map(String::strip)
        .toList();
  }

  List<String> mnemonics() {
    return code().stream().map(line -> line.split(" ")[0]).toList();
  }

  /** The names in alphabetical order, with spaces between them. */
  static String names(List<Variable> variables) {
    return variables.stream().map(Variable::toString).sorted().collect(Collectors.joining(" "));
  }

  /** One copy of the text for each number from 0, which stands in for each {@code #}. */
  static String repeated(int count, String text) {
    return IntStream.range(0, count)
        .mapToObj(i -> text.replace("#", Integer.toString(i)))
        .collect(Collectors.joining());
  }
}
