package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jopt.core.ir.Program;
import org.jopt.core.x86.allocate.Allocator;
import org.jopt.core.x86.check.AllocationChecker;
import org.jopt.core.x86.machine.Binding;
import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.StackSlot;
import org.jopt.core.x86.placement.Frame;
import org.jopt.core.x86.placement.Move;
import org.jopt.core.x86.placement.PlacedBlock;
import org.jopt.core.x86.placement.PlacedFunction;
import org.jopt.core.x86.placement.PlacedInstruction;
import org.jopt.core.x86.placement.RegisterFile;
import org.jopt.core.x86.placement.Shuffle;
import org.jopt.core.x86.select.Selector;
import org.jopt.core.x86.state.RegisterState;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plants faults in right allocations. The checker must find each one. */
class CheckerTest {
  private static final String STRAIGHT =
      """
      func @f(%a: i64, %b: i64, %x: f64) -> f64 {
      ^entry:
        %q = div i64 %a, %b
        call @g()
        %s = sub i64 %q, %a
        %y = utof f64 %s
        %z = sub f64 %x, %y
        return %z
      }
      extern func @g()
      """;

  private static final String LOOP =
      """
      func @f(%a: i64, %b: i64, %n: i64) -> i64 {
      ^entry:
        jump ^loop
      ^loop:
        %x = phi i64 [^entry: %a], [^loop: %y]
        %y = phi i64 [^entry: %b], [^loop: %x]
        %more = lt i64 %x, %n
        %zero = copy i64 0
        branch %more, ^loop, ^done
      ^done:
        %sum = add i64 %y, %zero
        return %sum
      }
      """;

  private static PlacedFunction allocate(String text) {
    Program program = Programs.parse(text);
    MachineFunction code =
        Selector.select(program.functions().get(0), Binding.likeliest(program.symbols()));
    PlacedFunction placed = Allocator.allocate(new RegisterState(code));
    assertThat(AllocationChecker.faults(placed)).isEmpty();
    return placed;
  }

  private static PlacedFunction withBlocks(PlacedFunction placed, UnaryOperator<PlacedBlock> edit) {
    List<PlacedBlock> blocks = placed.blocks().stream().map(edit).toList();
    return new PlacedFunction(placed.state(), blocks, placed.spillSlots(), placed.frame());
  }

  private static PlacedFunction edit(
      PlacedFunction placed, Operation wanted, UnaryOperator<PlacedInstruction> edit) {
    return withBlocks(
        placed,
        block ->
            new PlacedBlock(
                block.block(),
                block.onEntry(),
                block.instructions().stream()
                    .map(each -> each.instruction().operation() == wanted ? edit.apply(each) : each)
                    .toList(),
                block.onExit(),
                block.edges()));
  }

  private static PlacedFunction editEdges(PlacedFunction placed, UnaryOperator<Shuffle> edit) {
    return withBlocks(
        placed,
        block ->
            new PlacedBlock(
                block.block(),
                block.onEntry(),
                block.instructions(),
                block.onExit(),
                block.edges().stream().map(edit).toList()));
  }

  private static Shuffle withSteps(List<Move> steps) {
    return new Shuffle(steps, steps, List.of());
  }

  private static UnaryOperator<PlacedInstruction> dropMoves(Predicate<Move> unwanted) {
    return each -> {
      List<Move> kept = each.before().steps().stream().filter(unwanted.negate()).toList();
      return PlacedInstruction.of(withSteps(kept), each.instruction(), each.locations());
    };
  }

  private static UnaryOperator<PlacedInstruction> relocate(int access, Location place) {
    return each -> {
      List<Location> locations = new ArrayList<>(each.locations());
      locations.set(access, place);
      return PlacedInstruction.of(each.before(), each.instruction(), locations);
    };
  }

  private static void assertFault(PlacedFunction placed, String part) {
    assertThat(AllocationChecker.faults(placed)).anyMatch(fault -> fault.contains(part));
  }

  @Test
  void aMissingSpillOrReload() {
    PlacedFunction right = allocate(STRAIGHT);
    assertFault(edit(right, Operation.CALL, dropMoves(Move::isSpill)), "reads %x");
    assertFault(edit(right, Operation.FLOAT_SUBTRACT, dropMoves(Move::isReload)), "reads %x");
  }

  @Test
  void aValueLeftInARegisterThatACallDestroys() {
    PlacedFunction unsaved = edit(allocate(STRAIGHT), Operation.CALL, dropMoves(move -> true));
    assertFault(
        edit(unsaved, Operation.SUBTRACT, relocate(2, Register.RDI)),
        "%a from rdi, which holds []");
  }

  @Test
  void anOperandWhereTheInstructionCannotHaveIt() {
    PlacedFunction right = allocate(STRAIGHT);
    assertFault(edit(right, Operation.DIVIDE_WRAPPING, relocate(2, Register.RDI)), "cannot be");
    assertFault(edit(right, Operation.SUBTRACT, relocate(2, Register.XMM3)), "cannot be");
    assertFault(edit(right, Operation.TEST, relocate(1, new StackSlot(-8))), "cannot be");
    assertFault(edit(right, Operation.SUBTRACT, relocate(0, Register.R9)), "but its result in r9");
  }

  @Test
  void aDivisorInTheRegisterOfTheRemainder() {
    assertFault(
        edit(allocate(STRAIGHT), Operation.DIVIDE_WRAPPING, relocate(3, Register.RDX)),
        "another operand needs meanwhile");
  }

  @Test
  void aWrongFrame() {
    PlacedFunction right = allocate(STRAIGHT);
    Frame frame = right.frame();
    Map<Frame, String> faults =
        Map.of(
            new Frame(frame.size(), Map.of()), "without being saved",
            new Frame(frame.size() + 8, frame.saved()), "unaligned",
            new Frame(0, frame.saved()), "not among the frame's spill slots");
    faults.forEach(
        (wrong, fault) ->
            assertFault(
                new PlacedFunction(right.state(), right.blocks(), right.spillSlots(), wrong),
                fault));
  }

  @Test
  void aSwapThatIsDoneAsTwoMovesOrNotAtAll() {
    PlacedFunction right = allocate(LOOP);
    assertFault(editEdges(right, shuffle -> withSteps(shuffle.intended())), "in ^");
    assertFault(editEdges(right, shuffle -> Shuffle.NONE), "reads %x");
  }

  @Test
  void aCopyThatHasGoneStale() {
    PlacedFunction right =
        allocate(
            "func @f(%a: i64) -> i64 {\n^entry:\n%a = mul i64 %a, 7\n%a = not i64 %a\nreturn %a\n}\n");
    PlacedFunction elsewhere =
        edit(right, Operation.MULTIPLY_BY_IMMEDIATE, relocate(0, Register.R8));
    assertFault(elsewhere, "reads %a from rdi, which holds []");
  }

  @Test
  void anXorBetweenACompareAndItsBranch() {
    MachineFunction code = allocate(LOOP).function();
    List<MachineBlock> blocks = new ArrayList<>();
    for (MachineBlock block : code.blocks()) {
      List<MachineInstruction> instructions = new ArrayList<>(block.instructions());
      instructions.replaceAll(
          each ->
              each.operands().contains(new Immediate(0))
                  ? each.replacedBy(Operation.ZERO, List.of(each.access(0)))
                  : each);
      blocks.add(block.withInstructions(instructions));
    }
    PlacedFunction wrong = Allocator.allocate(new RegisterState(code.with(code.pseudos(), blocks)));
    assertFault(wrong, "reads %more from flags");
  }

  @Test
  void aMoveBetweenTwoSlots() {
    PlacedFunction right = allocate(STRAIGHT);
    Pseudo any = right.function().pseudos().get(0);
    Move impossible = new Move(any, new StackSlot(16), new StackSlot(-8));
    assertFault(
        editEdges(right, shuffle -> withSteps(List.of(impossible))), "no instruction moves");
  }

  @Test
  void theEdgeToAHandlerHasNeitherTheCallsResultNorItsOtherRegisters() {
    PlacedFunction right =
        allocate(
            """
        func @f(%x: f64) -> f64 {
        ^entry:
          %r = call @f(%x) to ^fine unwind ^failed
        ^fine:
          return %r
        ^failed:
          %e = catch
          return %x
        }
        """);
    assertFault(edit(right, Operation.CALL, dropMoves(Move::isSpill)), "in ^failed");
    MachineFunction code = right.function();
    List<MachineBlock> swapped =
        code.blocks().stream()
            .map(
                block -> {
                  List<MachineBlock.Edge> edges = new ArrayList<>(block.edges());
                  Collections.reverse(edges);
                  return new MachineBlock(
                      block.id(), block.source(), block.phis(), block.instructions(), edges);
                })
            .toList();
    assertFault(
        Allocator.allocate(new RegisterState(code.with(code.pseudos(), swapped))),
        "which holds []");
  }

  @Test
  void theWrongConstantMadeAgain() {
    PlacedFunction right =
        allocate("func @f() -> f64 {\n^entry:\n%x = copy f64 1.5\ncall @f()\nreturn %x\n}\n");
    UnaryOperator<Move> ofZero = move -> new Move(move.value(), new Immediate(0), move.to());
    assertFault(
        edit(
            right,
            Operation.RETURN,
            each -> each.after(withSteps(each.before().steps().stream().map(ofZero).toList()))),
        "reads %x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"store i64 0, [%p]", "%p = addr [%p + 8]"})
  void aLoadFoldedPastAChangeOfItsSources(String change) {
    MachineFunction code =
        allocate(
                "func @f(%p: ptr) -> i64 {\n^entry:\n%v = load i64 [%p]\n"
                    + change
                    + "\n%r = neg i64 %v\nreturn %r\n}\n")
            .function();
    List<MachineInstruction> instructions = new ArrayList<>(code.block(1).instructions());
    MachineInstruction load = instructions.get(0);
    instructions.set(2, instructions.get(2).folding(load.access(0).pseudo(), load));
    List<MachineBlock> blocks =
        List.of(code.block(0), code.block(1).withInstructions(instructions));
    assertFault(
        Allocator.allocate(new RegisterState(code.with(code.pseudos(), blocks))),
        "folds %v, whose sources have changed");
  }

  @Test
  void aLostInstruction() {
    PlacedFunction lost =
        withBlocks(
            allocate(LOOP),
            block ->
                new PlacedBlock(
                    block.block(),
                    new RegisterFile(),
                    List.of(),
                    new RegisterFile(),
                    block.edges()));
    assertFault(lost, "does not have the instructions");
  }
}
