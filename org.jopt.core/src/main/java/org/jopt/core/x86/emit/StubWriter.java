package org.jopt.core.x86.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jopt.core.objects.Stops;
import org.jopt.core.runtime.Trap;
import org.jopt.core.source.Origin;
import org.jopt.core.x86.machine.CallingConvention;
import org.jopt.core.x86.machine.Global;
import org.jopt.core.x86.machine.MachineOperand;
import org.jspecify.annotations.Nullable;

/** Collects the code that one function's traps, throws and stops jump to, and writes it last. */
final class StubWriter {
  private record Stub(String label, Origin origin, Runnable body) {}

  private final EmitContext unit;
  private final Assembly out;
  private final Unwinding unwinding;
  private final @Nullable FrameWriter frame;
  private final List<Stub> stubs = new ArrayList<>();

  /** The labels of the stubs that several jumps can share, by what they do. */
  private final Map<String, String> shared = new HashMap<>();

  private @Nullable String exit;

  StubWriter(EmitContext unit, @Nullable FrameWriter frame) {
    this.unit = unit;
    this.out = unit.out();
    this.unwinding = unit.unwinding();
    this.frame = frame;
  }

  /** Where to go in order to throw out of the function, in a file with handlers. */
  String exit() {
    if (exit == null) {
      exit = frame == null ? runtime("unwind") : unit.linkage().newLabel("unwind");
    }
    return exit;
  }

  /** The trap of an instruction that has no handler of its own. */
  String trap(MachineOperand.TrapSite site) {
    String message = site.trap().message();
    if (!unwinding.isNeeded()) {
      return stop(new MachineOperand.StopSite(message, site.origin()));
    }
    return reporting(
        message,
        site.origin(),
        text -> {
          out.line("leaq", unwinding.operand(site.trap()), "%" + CallingConvention.THROWN);
          leave(text);
        });
  }

  /** The trap of an instruction whose edge to its handler starts at the label. */
  String caughtTrap(MachineOperand.TrapSite site, String thrown, String edge) {
    return add(
        "trap",
        site.origin(),
        () -> {
          out.line("leaq", unwinding.operand(site.trap()), thrown);
          out.line("jmp", edge);
        });
  }

  String throwOut(MachineOperand.ThrowSite site) {
    return reporting(Stops.UNCAUGHT, site.origin(), this::leave);
  }

  private void leave(String message) {
    out.line("leaq", message, "%rdx");
    if (unwinding.isNeeded()) {
      out.line("jmp", exit());
    } else {
      unit.callRuntime("uncaught");
    }
  }

  String stop(MachineOperand.StopSite site) {
    return reporting(
        site.message(),
        site.origin(),
        text -> {
          out.line("leaq", text, "%rdi");
          unit.callRuntime("trap");
        });
  }

  /**
   * Goes before the trap for an element that an array does not admit, and stops if the file does
   * not say that.
   *
   * @param id the 32-bit register with the id of the array's element type
   * @param slot the register with the address of the element's type slot
   */
  String unlessNoAnswer(String trap, String id, String slot, String array, Origin origin) {
    return add(
        "element",
        origin,
        () -> {
          out.line("negl", id);
          out.line("cmpl", id, "(" + slot + ")");
          out.line("jne", trap);
          out.line("movq", "(" + array + ")", "%rax");
          out.line("movslq", ClassWriter.BASE_NAME_OFFSET + "(%rax)", "%rsi");
          out.line("addq %rax, %rsi");
          out.line("leaq", unit.pool().message(line(Stops.NO_ANSWER, origin)), "%rdi");
          unit.callRuntime("stop");
        });
  }

  /** The body gets the operand of the line to print. */
  private String reporting(String message, Origin origin, Consumer<String> body) {
    return shared.computeIfAbsent(
        line(message, origin),
        line -> add("trap", origin, () -> body.accept(unit.pool().message(line))));
  }

  private String line(String message, Origin origin) {
    return Trap.report(unit.program().source(), origin, message);
  }

  /** Gives the label of code that is written later. */
  String add(String hint, Origin origin, Runnable body) {
    String label = unit.linkage().newLabel(hint);
    stubs.add(new Stub(label, origin, body));
    return label;
  }

  private String runtime(String routine) {
    return unit.linkage().nameOf(Global.runtime(routine));
  }

  void write(Origin function) {
    for (Stub stub : stubs) {
      out.from(stub.origin());
      out.label(stub.label());
      stub.body().run();
    }
    if (exit != null && frame != null) {
      out.from(function);
      out.label(exit);
      frame.epilogue("jmp " + runtime("unwind"));
    }
  }
}
