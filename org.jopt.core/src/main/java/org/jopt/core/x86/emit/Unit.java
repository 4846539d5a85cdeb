package org.jopt.core.x86.emit;

import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Program;
import org.jopt.core.x86.machine.Global;

/** What the writers of one assembly file share. */
record Unit(
    Program program,
    Assembly out,
    Linkage linkage,
    ConstantPool pool,
    ClassSymbols classes,
    Unwinding unwinding,
    boolean hasExternTypes) {
  static Unit of(Program program, boolean exports) {
    Linkage linkage = new Linkage(program, exports);
    return new Unit(
        program,
        new Assembly(),
        linkage,
        new ConstantPool(linkage),
        new ClassSymbols(linkage),
        new Unwinding(program, linkage),
        program.declarations().stream()
            .anyMatch(
                each ->
                    each instanceof ClassDeclaration type
                        && type.traits().contains(ClassDeclaration.Trait.EXTERNAL)));
  }

  void callRuntime(String routine) {
    out.line("call", linkage.nameOf(Global.runtime(routine)));
  }

  void beginFunction(String name) {
    out.line(".text");
    out.line(".p2align 4");
    out.line(".type", name, "@function");
    out.label(name);
    out.line(".cfi_startproc");
  }

  void endFunction(String name) {
    out.line(".cfi_endproc");
    out.line(".size", name, ".-" + name);
  }
}
