package org.jopt.core.x86.emit;

import org.jopt.core.ir.Block;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.x86.machine.Binding;
import org.jopt.core.x86.machine.Global;

/** What the writers of one assembly file, or of one part of it, share. */
record EmitContext(
    Program program,
    Assembly out,
    Linkage linkage,
    ConstantPool pool,
    ClassSymbols classes,
    Unwinding unwinding,
    boolean hasExternTypes) {
  static EmitContext of(Program program, Binding binding, boolean comments) {
    Linkage linkage = new Linkage(program, binding);
    return new EmitContext(
        program,
        new Assembly(comments),
        linkage,
        new ConstantPool(linkage),
        new ClassSymbols(linkage),
        new Unwinding(
            program,
            linkage,
            program.functions().stream()
                .flatMap(function -> function.blocks().stream())
                .anyMatch(Block::isHandler)),
        program.declarations().stream()
            .anyMatch(
                each ->
                    each instanceof ClassDeclaration type
                        && type.traits().contains(ClassDeclaration.Trait.EXTERNAL)));
  }

  /** One that shares nothing that changes, so that another thread can write to it. */
  EmitContext part(int number) {
    Linkage own = new Linkage(linkage, number);
    return new EmitContext(
        program,
        new Assembly(out.keepsComments()),
        own,
        new ConstantPool(own),
        new ClassSymbols(own),
        new Unwinding(program, own, unwinding.isNeeded()),
        hasExternTypes);
  }

  void add(EmitContext part) {
    out.append(part.out);
    part.pool.write(out);
    classes.add(part.classes, out);
    linkage.add(part.linkage);
    unwinding.add(part.unwinding);
  }

  void callRuntime(String routine) {
    out.line("call", linkage.nameOf(Global.runtime(routine)));
  }

  void beginFunction(String name) {
    beginFunction(name, Function.DEFAULT_ALIGNMENT);
  }

  void beginFunction(String name, int alignment) {
    out.line(".text");
    out.line(".p2align", Integer.numberOfTrailingZeros(alignment));
    out.line(".type", name, "@function");
    out.label(name);
    out.line(".cfi_startproc");
  }

  void endFunction(String name) {
    out.line(".cfi_endproc");
    out.line(".size", name, ".-" + name);
  }
}
