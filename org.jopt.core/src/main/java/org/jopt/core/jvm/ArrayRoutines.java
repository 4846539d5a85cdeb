package org.jopt.core.jvm;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes, as bytecode, the loops that the JVM has built in: nested arrays, and copies. */
final class ArrayRoutines {
  private static final int MOST_STACK = 8;

  private ArrayRoutines() {}

  /** Takes one length for each of the outer dimensions. */
  static JavaMethod maker(World world, String arrayDescriptor, int lengths) {
    Type element = Type.getType(arrayDescriptor.substring(1));
    return routine(
        world,
        "nested",
        "(" + "I".repeat(lengths) + ")" + arrayDescriptor,
        code -> {
          // A negative length is an error even within an empty array.
          for (int inner = 1; inner < lengths; inner++) {
            Label fine = code.newLabel();
            code.loadArg(inner);
            code.ifZCmp(GeneratorAdapter.GE, fine);
            code.loadArg(inner);
            code.newArray(Type.INT_TYPE);
            code.pop();
            code.mark(fine);
          }
          code.loadArg(0);
          fill(
              code,
              element,
              index -> {
                code.loadArgs(1, lengths - 1);
                if (lengths == 2) {
                  code.newArray(Type.getType(arrayDescriptor.substring(2)));
                } else {
                  code.visitMultiANewArrayInsn(element.getDescriptor(), lengths - 1);
                }
              },
              lengths > 1);
        });
  }

  /** The copy has the array's declared type, which must therefore be its only possible one. */
  static JavaMethod copier(World world, String arrayDescriptor) {
    Type element = Type.getType(arrayDescriptor.substring(1));
    return routine(
        world,
        "copy",
        "(" + arrayDescriptor + ")" + arrayDescriptor,
        code -> {
          code.loadArg(0);
          code.arrayLength();
          fill(
              code,
              element,
              index -> {
                code.loadArg(0);
                code.loadLocal(index);
                code.arrayLoad(element);
              },
              true);
        });
  }

  /** Returns a new array of the length on the stack. */
  private static void fill(
      GeneratorAdapter code, Type element, IntConsumer pushElement, boolean hasElements) {
    code.newArray(element);
    if (hasElements) {
      int array = code.newLocal(Type.getType("[" + element.getDescriptor()));
      int index = code.newLocal(Type.INT_TYPE);
      code.storeLocal(array);
      code.push(0);
      code.storeLocal(index);
      Label done = code.newLabel();
      Label test = code.mark();
      code.loadLocal(index);
      code.loadLocal(array);
      code.arrayLength();
      code.ifICmp(GeneratorAdapter.GE, done);
      code.loadLocal(array);
      code.loadLocal(index);
      pushElement.accept(index);
      code.arrayStore(element);
      code.iinc(index, 1);
      code.goTo(test);
      code.mark(done);
      code.loadLocal(array);
    }
    code.returnValue();
  }

  private static JavaMethod routine(
      World world, String name, String descriptor, Consumer<GeneratorAdapter> body) {
    JavaClass owner = world.named(StandIns.SUPPORT);
    return owner
        .method(name, descriptor)
        .orElseGet(
            () -> {
              MethodNode method = new MethodNode(Opcodes.ACC_STATIC, name, descriptor, null, null);
              body.accept(new GeneratorAdapter(method, method.access, name, descriptor));
              int arguments = Type.getArgumentCount(descriptor);
              method.visitMaxs(MOST_STACK + arguments, arguments + 2);
              return owner.add(method);
            });
  }
}
